// Calls to the service, and the banner that says when it does not answer.

import { $, pause } from "./dom.js";
import { askForToken, authorization, tokenAccepted } from "./token.js";
import { t } from "./words.js";

const LATE = 1000; // milliseconds after which a request makes the page ask whether the service is there
const USUAL_PATIENCE = 20000;
const FROM_A_PROXY = [502, 504];
let queueName = "";
let silent = false;
let watching = false;
let unsaved = { count: 0, cause: "" };

/** From now on a service on any other database refuses this page's requests. */
export const bindToQueue = (name) => (queueName = name);
export const boundQueue = () => queueName;

/** `patience` is in milliseconds; with Infinity only `signal` ends the wait. */
export async function send(method, path, query = {}, content = undefined, options = {}) {
  const { patience = USUAL_PATIENCE, queue = queueName } = options;
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value || value === 0));
  const isJson = content && !(content instanceof FormData);
  const headers = { ...authorization(), ...(queue && { "Lexrubric-Queue": queue }), ...(isJson && { "Content-Type": "application/json" }) };
  const signal = patience < Infinity ? AbortSignal.timeout(patience) : options.signal;
  const late = setTimeout(watch, LATE);
  const reply = await fetch(`api/${path}?${parameters}`, { method, headers, body: isJson ? JSON.stringify(content) : content, signal }).catch(() => null);
  const body = await reply?.blob().catch(() => null);
  clearTimeout(late);
  if (!body || FROM_A_PROXY.includes(reply.status)) {
    if (!options.signal?.aborted) watch(true);
    throw Object.assign(new Error(), { code: "no-answer" });
  }
  if (reply.status === 401) return askForToken().then(() => send(method, path, query, content, options));
  tokenAccepted();
  if (reply.ok) return { headers: reply.headers, body };
  const problem = await parsed(body).catch(() => ({ detail: t("status", reply) }));
  throw Object.assign(new Error(problem.detail), { status: reply.status, code: problem.code });
}

const parsed = async (body) => JSON.parse(await body.text());
export const call = async (...request) => parsed((await send(...request)).body);
export const get = (path, query, options) => call("GET", path, query, undefined, options);

/** Ask the service for a sign of life, until it gives one. */
async function watch(failed = false) {
  if (failed) showSilence(true);
  if (watching) return;
  watching = true;
  const answers = () => fetch("static/icon.svg", { signal: AbortSignal.timeout(LATE) }).then((reply) => reply.ok, () => false);
  if (failed) await pause(LATE);
  while (!(await answers())) {
    showSilence(true);
    await pause(LATE);
  }
  watching = false;
  showSilence(false);
}

/** How many changes wait to be saved, and what stands in their way if the service does answer. */
export function showUnsaved(count, cause = "") {
  unsaved = { count, cause };
  showSilence(silent);
}

function showSilence(now) {
  silent = now;
  const cause = silent ? t("error.no-answer") : unsaved.cause;
  const words = cause && unsaved.count ? `${cause} ${t("unsaved", unsaved)}` : cause;
  if ($("waiting").textContent !== words) $("waiting").textContent = words;
}
