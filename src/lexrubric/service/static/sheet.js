// The concepts and catchphrases beside the document, and which of them is chosen.

import { $, counted, element, focusable, icon, languageName, refill } from "./dom.js";
import { described, entryOf } from "./finder.js";
import { highlight } from "./reader.js";

const VERDICTS = { accepted: ["Accept", "M3 8.5l3.5 3.5 6.5-8"], rejected: ["Reject", "M4 4l8 8M12 4l-8 8"] };
const MOST_PLACES = 25; // that the service gives for a catchphrase
let sheet = null;
let cutoff = 0;
let chosen = null; // {name, passage, entry}
let service, decide;

export function setUpSheet(health, onDecide) {
  [service, decide] = [health, onDecide];
  $("names-only").hidden = !service.names_only;
  $("cutoff").addEventListener("input", () => {
    cutoff = $("cutoff").valueAsNumber;
    draw();
  });
}

const nameOf = (row) => `${row.kind} ${row.id}`;
const isShown = (row) => row.kind === "catchphrase" || row.verdict || row.score >= cutoff;
const shown = (kind) => sheet.rows.filter((row) => row.kind === kind && isShown(row));
export const chosenRow = () => sheet?.rows.find((row) => nameOf(row) === chosen?.name && isShown(row));
export const undecidedConcepts = () => shown("concept").filter((row) => !row.verdict);

export function showSheet(latest) {
  const sameDocument = latest.listing.key === sheet?.listing.key;
  sheet = latest;
  if (!sameDocument) $("sheet").firstElementChild.scrollTop = 0;
  if (!sameDocument || !chosenRow()) unchoose();
  else draw();
}

/** Apart from `showSheet`, since the reply to an earlier change must not pull the slider from the reviewer's hand. */
export function showCutoff(value) {
  $("cutoff").value = cutoff = value;
}

function draw() {
  const domains = new Map();
  for (const row of shown("concept")) domains.set(row.domain, [...(domains.get(row.domain) ?? []), row]);
  const grouped = sheet.rows.some((row) => row.domain);
  const heading = (domain) => element("h3", { lang: domain ? $("label-lang").value : null }, domain || "Other");
  refill($("concepts"), [...domains].flatMap(([domain, rows]) => (grouped ? [heading(domain), list(rows)] : [list(rows)])));
  const below = sheet.rows.filter((row) => !isShown(row)).length;
  const none = domains.size ? "" : "No concept scores this high. ";
  $("below").textContent = none + (below ? `${counted(below, "more suggestion")} below the cut-off.` : "");
  $("cutoff-value").textContent = cutoff.toFixed(2);

  const phrases = shown("catchphrase");
  const covered = service.catchphrase_languages.includes(sheet.listing.lang);
  const why = covered ? "None was found." : `The model finds none in ${languageName(sheet.listing.lang)}; you can add your own.`;
  refill($("catchphrases"), [phrases.length ? list(phrases) : element("p", { class: "aside" }, why)]);

  const sources = new Set(sheet.rows.flatMap((row) => [row.model, row.thesaurus]).filter(Boolean));
  $("versions").textContent = sources.size ? `Suggested with ${[...sources].join(", ")}.` : "";
  $("finish").textContent = sheet.listing.finished ? "Reopen" : "Finish";
}

const list = (rows) => element("ul", {}, ...rows.map(line));

function line(row) {
  const name = nameOf(row);
  const isChosen = name === chosen?.name;
  const lang = row.kind === "concept" ? $("label-lang").value : sheet.listing.lang;
  const choosing = { class: "name", lang, "aria-expanded": isChosen, "data-focus": name };
  const verdicts = Object.entries(VERDICTS).map(([verdict, [verb, outline]]) => {
    const naming = { "aria-label": `${verb} ${row.label}`, title: verb, "aria-pressed": row.verdict === verdict };
    const click = () => decide(row, row.verdict === verdict ? null : verdict);
    return element("button", { class: `verdict ${verdict}`, ...naming, "data-focus": `${verdict} ${name}`, click }, icon(outline));
  });
  return element(
    "li",
    { class: `row ${row.verdict ?? ""} ${isChosen ? "chosen" : ""}` },
    element("button", { ...choosing, click: () => (isChosen ? unchoose() : choose(row)) }, row.label),
    row.kind === "concept" || row.score === null ? score(row.score) : frequency(row),
    ...verdicts,
    isChosen && details(row),
  );
}

export function score(value) {
  if (value === null) return element("span", { class: "score" }, "added");
  const gauge = element("span", { class: "gauge" });
  gauge.style.setProperty("--score", `${100 * value}%`);
  return element("span", { class: "score figure" }, gauge, value.toFixed(2));
}

/** Catchphrases have no cut-off and come best first, so how often the text says one tells more than its score. */
function frequency({ evidence: { length } }) {
  const words = length >= MOST_PLACES ? `${MOST_PLACES} times or more` : length > 1 ? `${length} times` : "once";
  return element("span", { class: "score" }, length ? words : "not quoted");
}

function details(row) {
  const count = row.evidence.length;
  const absent = row.score === null ? "No passage is marked for it." : "Taken from similar cases, not from this text.";
  const place = count ? `Passage ${chosen.passage + 1} of ${count}` : absent;
  const next = element("button", { class: "quiet", "data-focus": "next passage", click: nextPassage }, "Next passage");
  const scored = row.kind === "catchphrase" && row.score !== null ? ` · score ${row.score.toFixed(2)}` : "";
  const decided = row.verdict ? ` · ${row.verdict} by ${row.reviewer}` : "";
  return element(
    "div",
    { class: "details" },
    count && row.kind === "concept" && element("blockquote", { lang: sheet.listing.lang }, row.evidence[chosen.passage].text),
    element("div", { class: "stepper" }, element("span", {}, place + scored + decided), count > 1 && next),
    element("div", { class: "entry" }, ...described(chosen.entry)),
  );
}

export async function choose(row, { focus = false } = {}) {
  const mine = (chosen = { name: nameOf(row), passage: 0, entry: null });
  const reveal = () => {
    draw();
    focusable(mine.name)?.parentElement.scrollIntoView({ block: "nearest" });
  };
  highlight(row.evidence);
  reveal();
  if (focus) focusable(mine.name)?.focus({ preventScroll: true });
  if (row.kind !== "concept") return;
  mine.entry = await entryOf(row.id);
  if (chosen === mine) reveal();
}

export function unchoose() {
  chosen = null;
  highlight([]);
  draw();
}

export function nextPassage() {
  const row = chosenRow();
  if (!row?.evidence.length) return;
  chosen.passage = (chosen.passage + 1) % row.evidence.length;
  highlight(row.evidence, chosen.passage);
  draw();
}

/** The row that the keyboard is on: the focused one, or else the chosen one. */
export function currentRow() {
  const name = document.activeElement.closest(".row")?.querySelector(".name").dataset.focus;
  return name ? sheet.rows.find((row) => nameOf(row) === name) : chosenRow();
}

export function step(by) {
  const rows = [...shown("concept"), ...shown("catchphrase")];
  const row = rows[Math.max(0, rows.indexOf(currentRow()) + by)];
  if (row) choose(row, { focus: true });
}
