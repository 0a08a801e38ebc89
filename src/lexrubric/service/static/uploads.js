// The uploads that the service is working through or has finished, each with its progress and its report.

import { get, send } from "./api.js";
import { $, element, on, pause, refill } from "./dom.js";
import { reporting } from "./notices.js";
import { loadQueue } from "./queue.js";
import { explainedFailure, moment, t } from "./words.js";

const POLL = 500;
let uploads = [];
let cards = new Map(); // by the upload as JSON, so that one that has not changed is not fetched or drawn again
let loading = Promise.resolve();
let polling = null;
let onCancel;

const isRunning = (upload) => upload.state === "running";
const handled = ({ added, known, failed }) => added + known + failed;

export function setUpUploads(cancelled) {
  onCancel = cancelled;
  on("open-uploads", "click", showUploads);
}

export function showUploads() {
  if (!$("uploads").open) $("uploads").showModal();
  return reporting("uploads-status", followUploads);
}

/** Show the uploads as they are now, and go on doing so while any is running. */
export async function followUploads() {
  await load();
  polling ??= poll().finally(() => (polling = null));
}

/** The upload once it has ended, or undefined if it has been removed. */
export async function ended(number) {
  while (await followUploads().then(() => false, () => true)) await pause(POLL);
  const find = () => uploads.find((upload) => upload.number === number);
  while (find() && isRunning(find())) await pause(POLL / 5);
  return find();
}

async function poll() {
  while (uploads.some(isRunning)) {
    await pause(POLL);
    await load().catch(() => {}); // the banner says so if the service is away
  }
}

/** One at a time, so that an older list never replaces a newer. */
const load = () => (loading = loading.then(fetchAndShow, fetchAndShow));

async function fetchAndShow() {
  const latest = (await get("review/uploads")).uploads;
  const total = (all) => all.reduce((sum, upload) => sum + upload.added, 0);
  if (uploads.length && total(latest) !== total(uploads)) await loadQueue();
  const names = $("uploads").open ? latest.map((upload) => JSON.stringify(upload)) : [];
  const drawn = await Promise.all(names.map((name, place) => cards.get(name) ?? card(latest[place])));
  uploads = latest;
  const running = uploads.filter(isRunning);
  $("open-uploads").hidden = !uploads.length;
  $("open-uploads").textContent = running.length ? t("uploads.running", { count: total(running) }) : t("uploads.title");
  if (String(names) !== String([...cards.keys()])) refill($("upload-list"), drawn);
  cards = new Map(names.map((name, place) => [name, drawn[place]]));
}

export function summary({ state, added, known, failed }) {
  const counts = [t("uploads.added", { count: added }), known && t("uploads.known", { count: known }), failed && t("uploads.failed", { count: failed })];
  return [["cancelled", "interrupted"].includes(state) && t(`uploads.${state}`), ...counts].filter(Boolean).join(" ");
}

async function card(upload) {
  const { number, batch, started, files, files_left, found, known, failed, current_file: file } = upload;
  const { failures = [], elsewhere = [] } = known || failed ? await get(`review/uploads/${number}`) : {};
  const running = isRunning(upload);
  const click = () =>
    reporting("uploads-status", async () => {
      onCancel(number);
      await (running ? send("POST", `review/uploads/${number}/cancel`) : send("DELETE", `review/uploads/${number}`));
      await load();
    });
  const action = element("button", { class: "quiet", click, "data-focus": `upload ${number}` }, t(running ? "cancel" : "uploads.remove"));
  const where = running && t("uploads.file", { file, place: files - files_left + 1, files });
  const how = running && (handled(upload) < found ? t("uploads.documents", { done: handled(upload), found }) : "");
  const lines = [...failures.map(failureLine), ...elsewhere.map(copy)];
  return element(
    "li",
    {},
    element("div", { class: "split" }, element("h3", {}, `${batch} · ${moment(started)}`), action),
    running && element("progress", { "aria-label": t("uploads.title"), max: 1, value: found ? handled(upload) / (found + files_left - 1 || 1) : null }),
    running && element("p", { class: "aside" }, `${where} ${how}`),
    element("p", {}, summary(upload)),
    lines.length && element("ul", { class: "notice", tabindex: 0, role: "list", "aria-label": t("uploads.report") }, ...lines),
  );
}

function failureLine(failure) {
  const [words, inEnglish] = explainedFailure(failure);
  return element("li", {}, words, inEnglish && element("small", { lang: "en" }, inEnglish));
}

function copy({ key, id, batch, finished }) {
  const link = element("a", { href: `#document=${key}`, click: () => $("uploads").close() }, id);
  return element("li", {}, link, `: ${t(finished ? "uploads.elsewhere-finished" : "uploads.elsewhere", { batch })}`);
}
