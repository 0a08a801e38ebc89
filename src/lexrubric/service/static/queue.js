// The list of documents: which are shown and in what order, with the progress of their batch.

import { get } from "./api.js";
import { $, element, focusable, on, refill } from "./dom.js";
import { warnOf } from "./notices.js";
import { percent, t } from "./words.js";

const PAGE = 100;
const CONTROLS = { batch: "batch", state: "state", order: "order", q: "search" };
const TITLE_LENGTH = 600; // the subject of an EU act often comes last, so only a runaway title is cut
// The view is that of the list on screen: a change to it counts only once its documents have come.
let view = { batch: localStorage.batch ?? "", state: "all", order: "certainty", q: "", limit: PAGE, ...JSON.parse(sessionStorage.view ?? "{}") };
let wanted = view;
let documents = [];
let matching = 0;
let openKey = null;
let loads = 0;
let latestLoad;

export const currentBatch = () => view.batch;
export const firstInQueue = () => documents[0];
const place = () => documents.findIndex((one) => one.key === openKey);

/** The keys of the documents that follow the open one. */
export const following = () => new Set(documents.slice(place() + 1).map((one) => one.key));

export function nextUnfinished(preferred, besides) {
  const unfinished = documents.filter((one) => !one.finished && one.key !== besides);
  return unfinished.find((one) => preferred.has(one.key)) ?? unfinished[0];
}

export async function neighbour(by) {
  if (place() + by >= documents.length) await loadMore();
  return documents[place() + by];
}

export function setUpQueue() {
  $("search").value = view.q;
  for (const name of ["state", "order", "q"]) {
    on(CONTROLS[name], "input", ({ target }) => loadQueue({ [name]: target.value }).catch(warnOf));
  }
  on("queue-scroll", "scroll", ({ target: { scrollTop, scrollHeight, clientHeight } }) => {
    sessionStorage.scrolled = scrollTop;
    if (scrollHeight - scrollTop < 3 * clientHeight && wanted === view) loadMore().catch(warnOf);
  });
}

/** Run `start`, which fills the list, and scroll to where it was before the page was reloaded. */
export async function keepingPlace(start) {
  const { scrolled } = sessionStorage;
  await start();
  if (scrolled) $("queue-scroll").scrollTop = scrolled;
}

const loadMore = async () => documents.length < matching && loadQueue({ limit: view.limit + PAGE });

/** Fetch the list again, with any `changes` to the view. If that fails, the menus go back to what is on screen. */
export const loadQueue = (changes = {}) => (latestLoad = load(changes));

async function load(changes) {
  const isOtherList = Object.keys(CONTROLS).some((name) => name in changes && changes[name] !== view[name]);
  const [number, asked] = [++loads, (wanted = { ...wanted, ...(isOtherList && { limit: PAGE }), ...changes })];
  try {
    const queue = await get("review/documents", asked);
    if (number !== loads) return latestLoad; // the caller goes on to use the list, so it must not be the old one
    if (asked.batch && !queue.batches.some((one) => one.batch === asked.batch)) return await loadQueue({ batch: "" });
    view = asked;
    sessionStorage.view = JSON.stringify(view);
    localStorage.batch = view.batch;
    show(queue);
    if (isOtherList) $("queue-scroll").scrollTop = 0;
  } finally {
    if (number === loads) {
      wanted = view;
      for (const name of ["batch", "state", "order"]) $(CONTROLS[name]).value = view[name];
      if (changes.q === "") $("search").value = view.q;
    }
  }
}

function show(queue) {
  const batches = queue.batches.filter((one) => !view.batch || one.batch === view.batch);
  const [count, finished] = ["total", "finished"].map((field) => batches.reduce((sum, one) => sum + one[field], 0));
  const options = () => queue.batches.map((one) => new Option(one.batch, one.batch));
  ({ documents, matching } = queue);
  $("queue").hidden = $("toggle-queue").hidden = !count;
  $("batch").replaceChildren(new Option(t("batch.all"), ""), ...options());
  $("batches").replaceChildren(...options());
  Object.assign($("progress"), { max: count || 1, value: finished });
  $("progress-text").textContent = t("progress", { count, finished });
  $("matching").textContent = matching < count ? t("queue.matching", { count: matching }) : "";
  refill($("queue-list"), documents.map(line));
}

export function markOpen(key) {
  $("queue-list").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = focusable(`document ${(openKey = key)}`);
  link?.setAttribute("aria-current", true);
  link?.scrollIntoView({ block: "nearest" });
}

export function updateLine(listing) {
  documents = documents.map((one) => (one.key === listing.key ? listing : one));
  const link = focusable(`document ${listing.key}`);
  if (link) refill(link.parentElement, [...line(listing).children]);
}

function line({ key, id, title, identifier, lang, certainty, finished, unreviewed, changed_by: reviewer }) {
  const reached = Math.floor(100 * certainty + 1e-9) / 100; // what reads as 75% is among those that are at least 75% certain
  const open = [t("queue.certain", { certainty: percent(reached) }), reviewer && t("queue.begun", { reviewer })];
  const state = finished ? `✓ ${t(unreviewed ? "queue.unreviewed" : "queue.finished")}` : open.filter(Boolean).join(" · ");
  const link = { href: `#document=${key}`, class: finished ? "finished" : null, "aria-current": key === openKey || null, "data-focus": `document ${key}` };
  const number = title && !title.startsWith(id) && element("small", { class: "number" }, [...new Set([identifier, id])].filter(Boolean).join(" · "));
  const name = element("b", { lang }, title.length > TITLE_LENGTH ? `${title.slice(0, TITLE_LENGTH)}…` : title || id);
  return element("li", {}, element("a", link, number, name, element("small", { class: "state" }, state)));
}
