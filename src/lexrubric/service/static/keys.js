// The keyboard shortcuts, and the table that explains them.

import { addSelection, decide, finishOrReopen, isEditable, undo } from "./changes.js";
import { inTurn, isReady, open, openSheet } from "./desk.js";
import { $, element, on } from "./dom.js";
import { neighbour } from "./queue.js";
import { chosenRow, nextPassage, step, stepCutoff } from "./sheet.js";
import { t } from "./words.js";

const SHORTCUTS = Object.entries({
  step: { j: () => step(1), k: () => step(-1) },
  decide: { a: () => decideAndGo("accepted"), r: () => decideAndGo("rejected") },
  passage: { e: nextPassage },
  concept: { "/": () => $("find").focus() },
  catchphrase: { c: addSelection },
  cutoff: { "-": () => isReady() && stepCutoff(-0.05), "+": () => isReady() && stepCutoff(0.05) },
  undo: { u: undo },
  finish: { f: (event) => event.repeat || finishOrReopen() },
  turn: { n: () => turnTo(1), p: () => turnTo(-1) },
  search: { s: () => $("search").focus() },
  help: { "?": () => $("help").showModal() },
});
const ACTIONS = new Map(SHORTCUTS.flatMap(([, keys]) => Object.entries(keys)));

export function setUpKeys() {
  for (const [meaning, keys] of SHORTCUTS) {
    const caps = Object.keys(keys).map((key) => element("kbd", {}, key));
    $("keys").append(element("dt", {}, ...caps), element("dd", {}, t(`keys.${meaning}`)));
  }
  on("open-help", "click", () => $("help").showModal());
  // Speech input and some screen readers send single letters, so these can be turned off.
  $("shortcuts").checked = localStorage.shortcuts !== "false";
  on("shortcuts", "change", () => (localStorage.shortcuts = $("shortcuts").checked));
  document.addEventListener("keydown", onKey);
}

function onKey(event) {
  // A field keeps the focus for a moment after its dialog has closed.
  const typing = event.target.matches("input:not([type=range]), textarea") && !event.target.closest("dialog");
  if (typing || !openSheet() || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  const withControl = key === "z" && !event.shiftKey && undo;
  const action = event.ctrlKey || event.metaKey ? withControl : $("shortcuts").checked && ACTIONS.get(key);
  if (!action) return;
  event.preventDefault();
  if (event.target.matches("select")) $("sheet").focus(); // or the menu would take the letter too
  action(event);
}

function decideAndGo(verdict) {
  if (!isEditable()) return;
  if (chosenRow()) decide(chosenRow(), verdict);
  step(1);
}

function turnTo(by) {
  inTurn(async () => {
    const next = await neighbour(by);
    if (next) await open(next.key);
  });
}
