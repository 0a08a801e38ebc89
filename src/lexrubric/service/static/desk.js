// The open document, and every change to it. The page shows a decision only once the service has saved it.

import { call, get, send } from "./api.js";
import { $, ask, counted, fillList, languageName, say, untilClosed, warn } from "./dom.js";
import { currentBatch, firstInQueue, loadQueue, markOpen, nextUnfinished } from "./queue.js";
import { selectedPhrase, showText } from "./reader.js";
import { choose, showCutoff, showSheet, undecidedConcepts } from "./sheet.js";
import { showSimilar } from "./similar.js";

let sheet = null;
let turn = Promise.resolve();
let undoable = []; // {key, change, words}, the latest last
const revisions = new Map(); // of each document, as last shown
let surprises = 0; // times that someone else's changes came to light in the open document
let hasIndex = false;

export const isOpen = () => sheet !== null;
const address = (key) => `review/documents/${key}`;
const names = () => ({ lang: $("label-lang").value });

export function setUpDesk(health) {
  hasIndex = health.index;
}

/** Run actions one after another, so that each sees the revision that the last one left. */
export function inTurn(action) {
  return (turn = turn.then(action).catch((error) => warn(error.message)));
}

/** An action that belongs to the document as it now stands. It lapses if that is replaced before its turn. */
function onSheet(action) {
  const { key } = sheet.listing;
  const seen = surprises;
  return inTurn(() => sheet?.listing.key === key && seen === surprises && action());
}

export async function open(key) {
  const [text, latest] = await Promise.all([get(`${address(key)}/text`), get(address(key), names())]);
  $("welcome").hidden = true;
  $("desk").hidden = false;
  showText(text);
  const facts = [text.id, text.identifier, text.date, languageName(text.lang)];
  $("facts").textContent = [...new Set(facts.filter(Boolean))].join(" · ");
  fillList($("notes"), text.notes);
  document.title = `${(text.title || text.id).slice(0, 100)} – lexrubric`;
  history.replaceState(null, "", `#document=${key}`);
  showCutoff(latest.listing.cutoff);
  received(latest);
  if (hasIndex) showSimilar(key);
}

/** Open what should be looked at next, or say that there is nothing. */
export async function openFirst() {
  await loadQueue();
  if (firstInQueue()) return open(firstInQueue().key);
  sheet = null;
  showText({ title: "", text: "", lang: "en" });
  $("desk").hidden = true;
  $("welcome").hidden = false;
  document.title = "lexrubric";
  history.replaceState(null, "", location.pathname);
}

export async function reload() {
  if (!sheet) return;
  const latest = await get(address(sheet.listing.key), names());
  showCutoff(latest.listing.cutoff);
  received(latest);
}

/** Show a sheet that may hold someone else's changes. Undoing past those would overwrite them. */
function received(latest) {
  const { key, revision } = latest.listing;
  if (revisions.has(key) && revisions.get(key) !== revision) {
    forget(key);
    surprises++;
  }
  show(latest);
}

function forget(key) {
  undoable = undoable.filter((one) => one.key !== key);
}

function show(latest) {
  sheet = latest;
  revisions.set(sheet.listing.key, sheet.listing.revision);
  $("undo").setAttribute("aria-disabled", !undoable.length);
  showSheet(sheet);
  markOpen(sheet.listing);
}

async function reviewer() {
  if (!$("reviewer").value.trim()) {
    await untilClosed($("who"));
    localStorage.reviewer = $("reviewer").value = $("who-name").value.trim();
  }
  if (!$("reviewer").value) throw new Error("Nothing was saved: a decision needs the reviewer's name.");
  return $("reviewer").value;
}

async function save(change) {
  const { key, revision } = sheet.listing;
  try {
    const latest = await call("PATCH", address(key), names(), { ...change, revision, reviewer: await reviewer() });
    warn("");
    return latest;
  } catch (error) {
    say("Not saved.");
    showCutoff(sheet.listing.cutoff);
    if (error.status === 409) await reload();
    else if (error.status === 404) await openFirst();
    else showSheet(sheet);
    throw error;
  }
}

/** Save a change, and keep its opposite for undo. */
async function apply(change, words) {
  const before = sheet;
  const latest = await save(change);
  const verdictIn = (rows, { kind, id }) => rows.find((row) => row.kind === kind && row.id === id)?.verdict ?? null;
  const touched = [...before.rows, ...latest.rows].filter((row) => verdictIn(before.rows, row) !== verdictIn(latest.rows, row));
  const decisions = new Map(touched.map(({ kind, id }) => [`${kind} ${id}`, { kind, id, verdict: verdictIn(before.rows, { kind, id }) }]));
  const { key, cutoff, finished } = before.listing;
  undoable.push({ key, words, change: { decisions: [...decisions.values()], cutoff, finished } });
  show(latest);
  say(`Saved: ${words}.`);
}

export const undo = () =>
  inTurn(async () => {
    const last = undoable.at(-1);
    if (!last) return say("There is nothing to undo.");
    if (last.key !== sheet?.listing.key) {
      await open(last.key).catch((error) => {
        if (error.status === 404) forget(last.key);
        throw error;
      });
    }
    if (last !== undoable.at(-1)) throw new Error(`${sheet.listing.changed_by} has changed this document since, so nothing was undone.`);
    const latest = await save(last.change);
    undoable.pop();
    showCutoff(latest.listing.cutoff);
    show(latest);
    say(`Undone: ${last.words}.`);
    await loadQueue();
  });

export function decide({ kind, id, label }, verdict) {
  return onSheet(() => apply({ decisions: [{ kind, id, verdict }] }, `${verdict ?? "withdrew the decision on"} “${label}”`));
}

export function add(kind, id, label, near = 0) {
  return onSheet(async () => {
    await apply({ decisions: [{ kind, id, verdict: "accepted", near }] }, `added “${label}”`);
    const plain = (words) => words.toLowerCase().split(/\s+/).join(" ");
    const row = sheet.rows.find((one) => one.kind === kind && plain(one.id) === plain(id));
    if (row) choose(row);
  });
}

export function addSelection() {
  const phrase = selectedPhrase();
  if (!phrase) return $("phrase").focus();
  getSelection().removeAllRanges();
  add("catchphrase", phrase.id, phrase.id, phrase.near);
}

export function moveCutoff(cutoff) {
  return onSheet(() => apply({ cutoff }, `moved the cut-off to ${cutoff.toFixed(2)}`));
}

export const finish = () =>
  onSheet(async () => {
    const { key, finished } = sheet.listing;
    const rest = finished ? [] : undecidedConcepts();
    const title = `${counted(rest.length, "concept")} above the cut-off ${rest.length === 1 ? "is" : "are"} undecided`;
    const answers = { rejected: "Reject and finish", accepted: "Accept and finish" };
    const verdict = rest.length && (await ask(title, rest.map((row) => row.label).join(" · "), answers));
    if (rest.length && !verdict) return;
    const decisions = rest.map(({ kind, id }) => ({ kind, id, verdict }));
    await apply({ decisions, finished: !finished }, finished ? "reopened the document" : "finished the document");
    await loadQueue();
    if (finished) return;
    if (!nextUnfinished(key)) return say("Saved. Every document in the queue is finished, and ready to export.");
    await open(nextUnfinished(key).key);
    $("sheet").focus();
  });

const FOR_GOOD = "The text, the suggestions and all decisions are erased. This cannot be undone.";

export const erase = () =>
  onSheet(async () => {
    const { key, id } = sheet.listing;
    if (!(await ask(`Delete ${id}?`, FOR_GOOD, { yes: "Delete" }))) return;
    await send("DELETE", address(key));
    forget(key);
    await openFirst();
    say(`Deleted ${id}.`);
  });

export const eraseBatch = () =>
  inTurn(async () => {
    const batch = currentBatch();
    if (!(await ask(`Delete every document in ${batch}?`, FOR_GOOD, { yes: "Delete" }))) return;
    await send("DELETE", "review/documents", { batch });
    undoable = [];
    await openFirst();
    say(`Deleted the batch ${batch}.`);
  });
