// The list of documents, with the progress of their batch.

import { get } from "./api.js";
import { $, counted, element, refill } from "./dom.js";

const PAGE = 100;
let limit = PAGE;
let documents = [];
let batch = localStorage.batch ?? "";
let openKey = null;
let loads = 0;

export const currentBatch = () => batch;
export const nextUnfinished = (besides) => documents.find((one) => !one.finished && one.key !== besides);
export const firstInQueue = () => documents[0];
export const neighbour = (by) => documents[documents.findIndex((one) => one.key === openKey) + by];

export function setBatch(name) {
  localStorage.batch = batch = name;
  limit = PAGE;
}

export function showMore() {
  limit = Math.min(limit + 5 * PAGE, 10000);
  return loadQueue();
}

export async function loadQueue() {
  const number = ++loads;
  const queue = await get("review/documents", { batch, limit });
  const sum = (batches, field) => batches.reduce((total, one) => total + one[field], 0);
  const batches = queue.batches.filter((one) => !batch || one.batch === batch);
  if (batch && !batches.length) {
    setBatch("");
    return loadQueue();
  }
  if (number === loads) {
    const [total, finished] = [sum(batches, "total"), sum(batches, "finished")];
    documents = queue.documents;
    $("queue").hidden = !total;
    $("batch").replaceChildren(new Option("All", ""), ...queue.batches.map((one) => new Option(one.batch, one.batch)));
    $("batch").value = batch;
    Object.assign($("progress"), { max: total || 1, value: finished });
    $("progress-text").textContent = `${finished.toLocaleString("en")} of ${counted(total, "document")} finished`;
    $("queue-more").hidden = documents.length >= total;
    $("delete-batch").hidden = !batch;
    draw();
  }
}

export function markOpen(listing) {
  const moved = listing.key !== openKey;
  openKey = listing.key;
  documents = documents.map((one) => (one.key === openKey ? listing : one));
  draw();
  const link = $("queue-list").querySelector("[aria-current]");
  if (moved && link) link.scrollIntoView({ block: "nearest" });
}

function draw() {
  const lines = documents.map(({ key, id, title, lang, certainty, finished, changed_by }) => {
    const begun = changed_by ? ` · begun by ${changed_by}` : "";
    const state = finished ? "✓ Finished" : `${Math.round(100 * certainty)}% certain${begun}`;
    const link = { href: `#document=${key}`, "aria-current": key === openKey ? "true" : null, "data-focus": `document ${key}` };
    const name = element("b", { lang }, title.slice(0, 300) || id);
    return element("li", { class: finished ? "finished" : null }, element("a", link, name, element("small", {}, state)));
  });
  refill($("queue-list"), lines);
}
