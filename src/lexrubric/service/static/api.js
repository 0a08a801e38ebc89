// Calls to the service.

// The token comes after the # of the printed address, which browsers never send. It is taken out of the address
// bar, and sent as a header rather than a cookie, so that no other site can make the browser use it.
export function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!given) return false;
  localStorage.token = given;
  history.replaceState(null, "", location.pathname);
  return true;
}

export async function send(method, path, query = {}, content = undefined) {
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  const headers = localStorage.token ? { Authorization: `Bearer ${localStorage.token}` } : {};
  let body = content;
  if (content && !(content instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(content);
  }
  const reply = await fetch(`api/${path}?${parameters}`, { method, headers, body }).catch(() => {
    throw new Error("The service does not answer. Start lexrubric serve again, and try once more.");
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({ detail: `The service answered ${reply.status}.` }));
  const needsToken = "This service needs a token. Open the whole address that lexrubric serve printed.";
  throw Object.assign(new Error(reply.status === 401 ? needsToken : problem.detail), { status: reply.status });
}

export const call = async (...request) => (await send(...request)).json();
export const get = (path, query) => call("GET", path, query);
