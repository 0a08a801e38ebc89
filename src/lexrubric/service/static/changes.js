// What the reviewer does to the open document, and undoing it. A decision shows as made only once it is saved.

import { inTurn, isReady, nameOf, open, openFirst, openSheet, received, refresh, seenRevision, takeIn } from "./desk.js";
import { $, enable } from "./dom.js";
import { ask, isRefusing, refuse, restart, say, warn } from "./notices.js";
import { allSent, client, post, setUpOutbox } from "./outbox.js";
import { following, loadQueue, nextUnfinished } from "./queue.js";
import { selectedPhrase } from "./reader.js";
import { reviewer } from "./reviewer.js";
import { choose, intendedVerdict, rowLike, showCutoff, showSheet, undecidedConcepts } from "./sheet.js";
import { decimal, explained, t } from "./words.js";

let undoable = []; // changes, the latest last; each has the `opposite` of its body

export function setUpChanges() {
  forgetAll();
  setUpOutbox(saved, refused);
}

/** Send a change to the open document. `typed` is {field, text}: what to give back if it is not saved. */
async function change(body, words, { opposite, typed } = {}) {
  const { listing } = openSheet();
  const seen = { revision: seenRevision(), fingerprint: listing.fingerprint };
  const name = await reviewer();
  if (!name) {
    giveBack(typed);
    warn(t("who.needed"));
    return false;
  }
  const made = { key: listing.key, title: nameOf(listing), words, typed, opposite, body: { ...seen, ...body, reviewer: name } };
  if (opposite) setUndoable([...undoable, made]);
  const outcome = post(made);
  warn("");
  say(t("saving"));
  showSheet(openSheet());
  return outcome;
}

async function saved({ words }, latest) {
  received(latest);
  say(t("saved", { words }));
}

async function refused(made, error) {
  const { key, title, words, typed, body } = made;
  const isOpen = key === openSheet()?.listing.key;
  const isGone = error.code === "missing-document";
  setUndoable(undoable.filter((one) => one !== made && !(isGone && one.key === key)));
  giveBack(typed);
  say(t("not-saved"));
  const isFirst = !isRefusing();
  const acknowledged = refuse(explained(error), isOpen ? words : `${title}: ${words}`);
  if (error.code === "other-queue") return void acknowledged.then(restart);
  if (!isOpen || !isFirst) return;
  acknowledged.then(() => inTurn(isGone ? openFirst : takeIn));
  if (isGone) return;
  await refresh().catch(() => showSheet(openSheet()));
  const unseen = openSheet().rows.filter((row) => row.revision > body.revision && row.client !== client);
  if (unseen.length && isRefusing()) refuse(t("refusal.meanwhile"), ...unseen.map((row) => `${row.reviewer}: ${describe(row, row.verdict)}`));
}

function giveBack(typed) {
  if (typed && !$(typed.field).value) $(typed.field).value = typed.text;
}

function setUndoable(changes) {
  undoable = changes;
  enable($("undo"), undoable.length > 0);
}

export const forget = (key) => setUndoable(undoable.filter((one) => one.key !== key));
export const forgetAll = () => setUndoable([]);

const describe = ({ label }, verdict) => t(`did.${verdict ?? "withdrew"}`, { label });

/** The decision that puts an item back as it is now, spelling included. */
function restoring(item) {
  const row = rowLike(item);
  return { kind: item.kind, id: (row ?? item).id, verdict: row ? intendedVerdict(row) : null };
}

/** Whether the open document may be changed now. If it is finished, the reviewer is asked to reopen it. */
export function isEditable() {
  if (!isReady()) return false;
  const { finished, changed_by } = openSheet().listing;
  if (!finished) return true;
  inTurn(async () => (await ask(t("finished.by", { reviewer: changed_by }), [t("finished.ask")], { yes: t("reopen") })) && reopen());
  return false;
}

export function decide(row, verdict) {
  if (!isEditable()) return;
  change({ decisions: [{ kind: row.kind, id: row.id, verdict }] }, describe(row, verdict), { opposite: { decisions: [restoring(row)] } });
}

export async function add(item, typed) {
  if (!isEditable()) return giveBack(typed);
  const { kind, id, near = 0 } = item;
  const { key } = openSheet().listing;
  const opposite = { decisions: [restoring(item)] };
  const isSaved = await change({ decisions: [{ kind, id, verdict: "accepted", near }] }, describe(item, "added"), { opposite, typed });
  if (isSaved && key === openSheet()?.listing.key && rowLike(item)) choose(rowLike(item));
}

export const addPhrase = (text, near) => add({ kind: "catchphrase", id: text, label: text, near }, { field: "phrase", text });

export function addSelection() {
  const phrase = selectedPhrase();
  if (!phrase) return $("phrase").focus();
  getSelection().removeAllRanges();
  addPhrase(phrase.text, phrase.near);
}

/** On a finished document the cut-off only changes what is shown. */
export function moveCutoff(cutoff, before) {
  if (isReady() && !openSheet().listing.finished) change({ cutoff }, t("did.cutoff", { cutoff: decimal(cutoff) }), { opposite: { cutoff: before } });
}

export function undo() {
  const last = undoable.at(-1);
  if (!last) return say(t("undo.nothing"));
  if (isRefusing()) return;
  setUndoable(undoable.slice(0, -1));
  const { key, words, opposite, body } = last;
  const send = async () => {
    if (opposite.cutoff !== undefined) showCutoff(opposite.cutoff);
    const row = opposite.decisions?.length === 1 && rowLike(opposite.decisions[0]);
    if (row) choose(row, { focus: true });
    await change({ ...opposite, revision: body.revision }, t("did.undo", { words }));
  };
  if (key === openSheet()?.listing.key && !("finished" in opposite) && isReady()) return send();
  inTurn(async () => {
    await open(key);
    await send();
    await loadQueue();
  });
}

async function reopen() {
  if (await change({ finished: false }, t("did.reopen"))) await loadQueue();
}

export function finishOrReopen() {
  if (!isReady()) return;
  const { finished } = openSheet().listing;
  inTurn(async () => {
    await allSent();
    if (!isRefusing()) await (finished ? reopen() : finish());
  });
}

async function finish() {
  const { key } = openSheet().listing;
  const rest = undecidedConcepts();
  const answers = { rejected: t("finish.reject"), accepted: t("finish.accept") };
  const verdict = rest.length && (await ask(t("finish.undecided", { count: rest.length }), [rest.map((row) => row.label).join(" · ")], answers));
  if (rest.length && !verdict) return;
  const decisions = rest.map(({ kind, id }) => ({ kind, id, verdict }));
  const opposite = { decisions: rest.map(restoring), finished: false };
  const later = following();
  if (!(await change({ decisions, finished: true }, t("did.finish"), { opposite }))) return;
  await loadQueue();
  const next = nextUnfinished(later, key);
  if (!next) return say(t("finish.all"));
  await open(next.key);
  say(t("saved", { words: t("did.finish") }));
  $("sheet").focus();
}
