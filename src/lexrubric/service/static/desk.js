// The open document: opening one, and showing it as the service last gave it.

import { get } from "./api.js";
import { $, fillList } from "./dom.js";
import { isRefusing, say, warn, warnOf } from "./notices.js";
import { firstInQueue, loadQueue, markOpen, updateLine } from "./queue.js";
import { paper } from "./reader.js";
import { showCutoff, showSheet } from "./sheet.js";
import { showSimilar } from "./similar.js";
import { languageName, t } from "./words.js";

let sheet = null;
let seen = 0; // the revision that the reviewer has taken in; what others decide later is not overruled unawares
let turn = Promise.resolve();
let leaving = 0; // actions under way that may replace the document
let hasIndex = false;

export const openSheet = () => sheet;
export const seenRevision = () => seen;
export const address = (key) => `review/documents/${key}`;
export const nameOf = ({ title, id }) => title || id;
const names = () => ({ lang: $("label-lang").value });

export function setUpDesk(health) {
  hasIndex = health.index;
}

/** Run actions that may open another document, one after another. Meanwhile no decision is taken. */
export function inTurn(action) {
  leaving++;
  warn("");
  return (turn = turn.then(action).catch(warnOf).finally(() => leaving--));
}

/** Whether a key or click may act on the open document. It must never land on one that the reviewer has not seen. */
export function isReady() {
  if (leaving) say(t("busy"));
  return sheet !== null && !leaving && !isRefusing();
}

export async function open(key) {
  const [text, latest] = await Promise.all([get(`${address(key)}/text`), get(address(key), names())]);
  $("welcome").hidden = true;
  $("desk").hidden = false;
  paper.show(text);
  fillList($("notes"), text.notes);
  document.title = `${nameOf(text).slice(0, 100)} – lexrubric`;
  history.replaceState(null, "", `#document=${key}`);
  say("");
  sheet = latest;
  takeIn();
  markOpen(key);
  if (hasIndex) showSimilar(key);
}

/** Open what should be looked at next, or say that there is nothing. */
export async function openFirst() {
  await loadQueue();
  if (firstInQueue()) return open(firstInQueue().key);
  sheet = null;
  paper.show({ title: "", text: "", lang: "en" });
  $("desk").hidden = true;
  $("welcome").hidden = false;
  document.title = "lexrubric";
  history.replaceState(null, "", location.pathname);
}

/** Fetch the open document's sheet again. */
export async function refresh() {
  if (sheet) received(await get(address(sheet.listing.key), names()));
}

/** The reviewer now knows the document as it stands, and may overrule anything in it. */
export function takeIn() {
  seen = sheet.listing.revision;
  showCutoff(sheet.listing.cutoff);
  received(sheet);
}

export function received(latest) {
  const { key, revision, id, identifier, date, lang, batch } = latest.listing;
  updateLine(latest.listing);
  if (key !== sheet?.listing.key || revision < sheet.listing.revision) return;
  sheet = latest;
  $("title").textContent = nameOf(sheet.listing);
  $("facts").textContent = [...new Set([id, identifier, date, languageName(lang), t("batch.named", { batch })].filter(Boolean))].join(" · ");
  showSheet(sheet);
}
