// Starting the page, and joining its parts.

import { bindToQueue, get } from "./api.js";
import { setUpBatch } from "./batch.js";
import * as changes from "./changes.js";
import * as desk from "./desk.js";
import { $, on, once, pause } from "./dom.js";
import { setUpExport } from "./export.js";
import { setUpFiling } from "./filing.js";
import { setUpFinder } from "./finder.js";
import { resumeUploads, setUpIntake } from "./intake.js";
import { setUpKeys } from "./keys.js";
import { setUpLearning } from "./learning.js";
import { firstInQueue, keepingPlace, loadQueue, setUpQueue } from "./queue.js";
import { selectedPhrase } from "./reader.js";
import { setUpReviewer } from "./reviewer.js";
import { setUpSearching } from "./searching.js";
import { chosenRow, choose, setUpSheet } from "./sheet.js";
import { takeToken } from "./token.js";
import { languageOptions, preferred, translatePage } from "./words.js";

const TOGGLES = ["toggle-queue", "toggle-more"];

async function start() {
  const [health, settings] = await Promise.all([untilAnswered("health"), untilAnswered("review/settings")]);
  bindToQueue(settings.queue);
  setUpReviewer(settings.reviewer);
  setUpNames(health);
  desk.setUpDesk(health);
  setUpSheet(health, changes.decide, changes.moveCutoff);
  setUpFinder(changes.add);
  setUpIntake(health);
  setUpSearching(health);
  setUpExport(settings.formats);
  for (const setUp of [setUpQueue, setUpFiling, setUpBatch, setUpLearning, setUpKeys, setUpControls, changes.setUpChanges]) setUp();
  await Promise.all([keepingPlace(() => loadQueue().then(openAddressed)), resumeUploads()]);
}

function untilAnswered(path) {
  return get(path).catch((error) => (error.code === "no-answer" ? pause(1000).then(() => untilAnswered(path)) : Promise.reject(error)));
}

async function openAddressed() {
  const key = new URLSearchParams(location.hash.slice(1)).get("document");
  if (!/^\d+$/.test(key)) return desk.openFirst();
  await desk.open(Number(key)).catch(async (error) => {
    if (desk.openSheet()) history.replaceState(null, "", `#document=${desk.openSheet().listing.key}`);
    if (error.status === 404) await (desk.openSheet() ? loadQueue() : desk.openFirst());
    throw error;
  });
}

function setUpNames({ label_languages: offered, label_lang: usual, names_only: arePartial }) {
  $("label-lang").append(...languageOptions(offered));
  $("label-lang").value = [localStorage.names, ...(arePartial ? [] : preferred), usual].find((code) => offered.includes(code));
  on("label-lang", "change", () => {
    localStorage.names = $("label-lang").value;
    desk.inTurn(() => desk.refresh().then(() => chosenRow() && choose(chosenRow())));
  });
}

function setUpControls() {
  on("undo", "click", changes.undo);
  on("finish", "click", once(changes.finishOrReopen));
  on("batch", "change", ({ target: { value } }) => desk.inTurn(() => loadQueue({ batch: value }).then(desk.openFirst)));
  on("search", "keydown", (event) => event.key === "Enter" && desk.inTurn(openFirstMatch));
  on("phrase-form", "submit", (event) => {
    event.preventDefault();
    const phrase = $("phrase").value.trim();
    $("phrase").value = "";
    if (phrase) changes.addPhrase(phrase);
  });
  for (const id of ["phrase", "search"]) on(id, "keydown", (event) => event.key === "Escape" && $("sheet").focus());
  on("from-selection", "mousedown", (event) => event.preventDefault()); // which would clear the selection
  on("from-selection", "click", changes.addSelection);
  document.addEventListener("selectionchange", () => ($("from-selection").hidden = !selectedPhrase()));
  for (const id of TOGGLES) on(id, "click", () => expand($(id).getAttribute("aria-expanded") === "false" && id));
  on("queue-list", "click", () => expand(null));
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
}

/** A narrow window has room for the queue or the other controls, not for both. */
function expand(wanted) {
  for (const id of TOGGLES) $(id).setAttribute("aria-expanded", id === wanted);
}

async function openFirstMatch() {
  await loadQueue();
  if (!firstInQueue()) return;
  await desk.open(firstInQueue().key);
  expand(null);
  $("sheet").focus();
}

translatePage();
on("skip", "click", (event) => {
  event.preventDefault(); // the address keeps naming the document
  $("main").focus();
});
addEventListener("hashchange", () => (takeToken() ? location.reload() : desk.inTurn(openAddressed)));
takeToken();
desk.inTurn(start);
