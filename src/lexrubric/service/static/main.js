// Starting the page, and joining its parts.

import { get, takeToken } from "./api.js";
import * as desk from "./desk.js";
import { $, languageOptions, warn } from "./dom.js";
import { setUpExport } from "./export.js";
import { setUpFinder } from "./finder.js";
import { setUpIntake } from "./intake.js";
import { setUpKeys } from "./keys.js";
import { loadQueue, setBatch, showMore } from "./queue.js";
import { selectedPhrase } from "./reader.js";
import { chosenRow, choose, setUpSheet } from "./sheet.js";

const on = (id, type, action) => $(id).addEventListener(type, action);

async function start() {
  const [health, settings] = await Promise.all([get("health"), get("review/settings")]);
  setUpPreferences(health, settings);
  desk.setUpDesk(health);
  setUpSheet(health, desk.decide);
  setUpFinder((id, label) => desk.add("concept", id, label));
  setUpIntake(health);
  setUpExport(settings.formats);
  setUpKeys();
  setUpControls();
  await loadQueue();
  await openAddressed();
}

async function openAddressed() {
  const key = new URLSearchParams(location.hash.slice(1)).get("document");
  if (!/^\d+$/.test(key)) return desk.openFirst();
  await desk.open(key).catch(async (error) => {
    await desk.openFirst();
    throw error;
  });
}

function setUpPreferences(health, settings) {
  $("reviewer").value = localStorage.reviewer ?? settings.reviewer;
  on("reviewer", "input", () => (localStorage.reviewer = $("reviewer").value));
  $("label-lang").append(...languageOptions(health.label_languages));
  $("label-lang").value = health.label_languages.includes(localStorage.names) ? localStorage.names : health.label_lang;
  on("label-lang", "change", () => {
    localStorage.names = $("label-lang").value;
    desk.inTurn(() => desk.reload().then(() => chosenRow() && choose(chosenRow())));
  });
}

function setUpControls() {
  on("undo", "click", desk.undo);
  on("finish", "click", desk.finish);
  on("delete", "click", desk.erase);
  on("delete-batch", "click", desk.eraseBatch);
  on("queue-more", "click", () => desk.inTurn(showMore));
  on("cutoff", "change", () => desk.moveCutoff($("cutoff").valueAsNumber));
  on("batch", "change", () => {
    setBatch($("batch").value);
    desk.inTurn(desk.openFirst);
  });
  on("phrase-form", "submit", (event) => {
    event.preventDefault();
    const phrase = $("phrase").value.trim();
    $("phrase").value = "";
    if (phrase) desk.add("catchphrase", phrase, phrase);
  });
  on("phrase", "keydown", (event) => event.key === "Escape" && $("sheet").focus());
  on("from-selection", "mousedown", (event) => event.preventDefault()); // which would clear the selection
  on("from-selection", "click", desk.addSelection);
  document.addEventListener("selectionchange", () => ($("from-selection").hidden = !selectedPhrase()));
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
}

on("alert-close", "click", () => {
  warn("");
  $("main").focus();
});
on("skip", "click", (event) => {
  event.preventDefault(); // the address keeps naming the document
  $("main").focus();
});
addEventListener("hashchange", () => (takeToken() ? location.reload() : desk.inTurn(openAddressed)));
takeToken();
desk.inTurn(start);
