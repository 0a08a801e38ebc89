// The keyboard shortcuts, and the table that explains them.

import { addSelection, decide, finish, inTurn, isOpen, open, undo } from "./desk.js";
import { $, element } from "./dom.js";
import { neighbour } from "./queue.js";
import { currentRow, nextPassage, step } from "./sheet.js";

const SHORTCUTS = [
  ["Next or previous suggestion, with its evidence", { j: () => step(1), k: () => step(-1) }],
  ["Accept or reject it, and go to the next", { a: () => decideAndGo("accepted"), r: () => decideAndGo("rejected") }],
  ["Its next passage", { e: nextPassage }],
  ["Add a concept", { "/": () => $("find").focus() }],
  ["Add a catchphrase: the selected text, or one that you type", { c: addSelection }],
  ["Lower or raise the cut-off", { "-": () => nudgeCutoff(-5), "+": () => nudgeCutoff(5) }],
  ["Undo (also Ctrl+Z)", { u: undo }],
  ["Finish the document, or reopen it", { f: finish }],
  ["Next or previous document", { n: () => turnTo(1), p: () => turnTo(-1) }],
  ["This list", { "?": () => $("help").showModal() }],
];
const ACTIONS = new Map(SHORTCUTS.flatMap(([, keys]) => Object.entries(keys)));

export function setUpKeys() {
  for (const [meaning, keys] of SHORTCUTS) {
    const caps = Object.keys(keys).map((key) => element("kbd", {}, key));
    $("keys").append(element("dt", {}, ...caps), element("dd", {}, meaning));
  }
  $("open-help").addEventListener("click", () => $("help").showModal());
  // Speech input and some screen readers send single letters, so these can be turned off.
  $("shortcuts").checked = localStorage.shortcuts !== "false";
  $("shortcuts").addEventListener("change", () => (localStorage.shortcuts = $("shortcuts").checked));
  document.addEventListener("keydown", onKey);
}

function onKey(event) {
  // A field keeps the focus for a moment after its dialog has closed.
  const typing = event.target.matches("input:not([type=range]), textarea, select") && !event.target.closest("dialog");
  if (typing || !isOpen() || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  const withControl = key === "z" && !event.shiftKey && undo;
  const action = event.ctrlKey || event.metaKey ? withControl : $("shortcuts").checked && ACTIONS.get(key);
  if (!action) return;
  event.preventDefault();
  action();
}

function decideAndGo(verdict) {
  const row = currentRow();
  if (row) decide(row, verdict);
  step(1);
}

function nudgeCutoff(steps) {
  $("cutoff").stepUp(steps);
  for (const type of ["input", "change"]) $("cutoff").dispatchEvent(new Event(type));
}

const turnTo = (by) => inTurn(() => neighbour(by) && open(neighbour(by).key));
