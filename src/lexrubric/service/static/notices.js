// Telling and asking the reviewer: the status line, the alert, and the dialogs that wait for an answer.

import { $, element, on, paragraphs } from "./dom.js";
import { explained, t } from "./words.js";

let acknowledged = null;

export function say(message) {
  $("status").textContent = message;
}

/** Why the last action failed. The next one takes it away. */
export function warn(message) {
  $("alert").hidden = !message;
  $("alert-text").textContent = message;
}

export function warnOf(error) {
  if (error.code === "other-queue") refuse(explained(error)).then(restart);
  else if (error.code !== "no-answer") warn(explained(error)); // that has a banner, which goes when its cause does
}

export function restart() {
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** Run an action of a dialog, whose failure must show in that dialog's own status line. */
export async function reporting(id, action) {
  $(id).textContent = "";
  try {
    await action();
  } catch (error) {
    $(id).textContent = explained(error);
  }
}

function untilClosed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** The value of the answer chosen from {value: label}, or "" if the reviewer cancels. */
export function ask(title, lines, answers) {
  $("question-title").textContent = title;
  $("question-text").replaceChildren(...paragraphs(lines));
  const buttons = Object.entries({ "": t("cancel"), ...answers }).map(([value, label]) => element("button", { value }, label));
  buttons.at(-1).className = "primary";
  $("question-answers").replaceChildren(...buttons);
  return untilClosed($("question"));
}

/** The words that the reviewer types, or "" if they cancel. `list` names a datalist to choose from. */
export function askForWords(title, label, { value = "", list = "" } = {}) {
  $("entry-title").textContent = title;
  $("entry-label").textContent = label;
  $("entry-words").value = value;
  $("entry-words").setAttribute("list", list);
  return untilClosed($("entry"));
}

/** Say what was not saved and why, and hold the keys until that is acknowledged. Later refusals join the list. */
export function refuse(reason, ...changes) {
  if (!acknowledged) {
    $("refusal-text").replaceChildren();
    acknowledged = untilClosed($("refusal")).then(() => (acknowledged = null));
  }
  const known = [...$("refusal-text").querySelectorAll("p")].find((line) => line.textContent === reason);
  const list = known?.nextSibling ?? element("ul");
  if (!known) $("refusal-text").append(element("p", {}, reason), list);
  list.append(...changes.map((words) => element("li", {}, words)));
  return acknowledged;
}

export const isRefusing = () => acknowledged !== null;

on("entry-form", "submit", (event) => {
  event.preventDefault();
  $("entry").close($("entry-words").value.trim());
});
on("acknowledge", "click", () => $("refusal").close());
// The keys that a quick typist has under way, Escape among them, must not dismiss it unread.
on("refusal", "keydown", (event) => event.key === "Escape" && event.preventDefault());
on("alert-close", "click", () => {
  warn("");
  $("main").focus();
});
