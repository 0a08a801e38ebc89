// The concepts and catchphrases beside the document, and which of them is chosen.

import { $, element, focusable, icon, on, once, refill } from "./dom.js";
import { described, entryOf } from "./finder.js";
import { waitingChanges } from "./outbox.js";
import { quoted } from "./paper.js";
import { paper } from "./reader.js";
import { decimal, languageName, t } from "./words.js";

const OUTLINES = { accepted: "M3 8.5l3.5 3.5 6.5-8", rejected: "M4 4l8 8M12 4l-8 8" };
const MOST_PLACES = 25; // that the service gives for a catchphrase
let sheet = null;
let cutoff = 0;
let settled = 0; // the cut-off as last moved or given; after a step past 0 or 1 it lies outside, ready to step back
let chosen = null; // {name, passage, entry}
let service, decide, moveCutoff;

export function setUpSheet(health, onDecide, onCutoff) {
  [service, decide, moveCutoff] = [health, onDecide, onCutoff];
  $("names-only").hidden = !service.names_only;
  on("cutoff", "input", () => {
    cutoff = $("cutoff").valueAsNumber;
    draw();
  });
  on("cutoff", "change", () => settleCutoff(cutoff));
}

/** As in the service, catchphrases that differ only in case or spacing are one. */
const nameOf = ({ kind, id }) => `${kind} ${kind === "concept" ? id : id.toLowerCase().trim().split(/\s+/).join(" ")}`;
const isShown = (row) => row.kind === "catchphrase" || row.verdict || row.finding || row.score >= cutoff || unsaved(row);
const shown = (kind) => sheet.rows.filter((row) => row.kind === kind && isShown(row));
export const rowLike = (item) => sheet.rows.find((row) => nameOf(row) === nameOf(item));
export const chosenRow = () => sheet?.rows.find((row) => nameOf(row) === chosen?.name && isShown(row));
export const undecidedConcepts = () => shown("concept").filter((row) => !row.verdict);

/** The latest decision on a row that is still on its way to the service. */
function unsaved(row) {
  const decisions = waitingChanges().flatMap(({ key, body }) => (key === sheet.listing.key && body.decisions) || []);
  return decisions.findLast((decision) => nameOf(decision) === nameOf(row));
}

export const intendedVerdict = (row) => (unsaved(row) ?? row).verdict;

export function showSheet(latest) {
  const sameDocument = latest.listing.key === sheet?.listing.key;
  sheet = latest;
  if (!sameDocument) $("rows").scrollTop = 0;
  if (!sameDocument || !chosenRow()) unchoose();
  else draw();
}

/** Apart from `showSheet`, since the reply to an earlier change must not pull the slider from the reviewer's hand. */
export function showCutoff(value) {
  settled = value;
  $("cutoff").value = cutoff = clamped(value);
}

const clamped = (value) => Math.min(Math.max(value, 0), 1);

/** The slider rounds to hundredths, so the steps are counted apart from it: one up and one down end where they began. */
export function stepCutoff(by) {
  const value = Number((settled + by).toFixed(6));
  if (clamped(value) !== cutoff) settleCutoff(value);
}

function settleCutoff(value) {
  const before = clamped(settled);
  showCutoff(value);
  draw();
  moveCutoff(cutoff, before);
}

function draw() {
  const domains = new Map();
  for (const row of shown("concept")) domains.set(row.domain, [...(domains.get(row.domain) ?? []), row]);
  const grouped = sheet.rows.some((row) => row.domain);
  const heading = (domain) => element("h3", { lang: domain ? $("label-lang").value : null }, domain || t("concepts.other"));
  refill($("concepts"), [...domains].flatMap(([domain, rows]) => (grouped ? [heading(domain), list(rows)] : [list(rows)])));
  const below = sheet.rows.filter((row) => !isShown(row)).length;
  $("below").textContent = [!domains.size && t("concepts.none"), below && t("concepts.below", { count: below })].filter(Boolean).join(" ");
  $("cutoff-value").textContent = decimal(cutoff);

  const phrases = shown("catchphrase");
  const covered = service.catchphrase_languages.includes(sheet.listing.lang);
  const why = covered ? t("phrases.none") : t("phrases.language", { language: languageName(sheet.listing.lang) });
  refill($("catchphrases"), [phrases.length ? list(phrases) : element("p", { class: "aside" }, why)]);

  const sources = new Set(sheet.rows.flatMap((row) => [row.model, row.thesaurus]).filter(Boolean));
  $("versions").textContent = sources.size ? t("versions", { sources: [...sources].join(", ") }) : "";
  const { finished, unreviewed, changed_by: reviewer } = sheet.listing;
  $("finish").textContent = t(finished ? "reopen" : "finish");
  $("finished").hidden = !finished;
  $("finished").textContent = finished ? t(unreviewed ? "finished.unreviewed" : "finished.by", { reviewer }) : "";
}

const list = (rows) => element("ul", {}, ...rows.map(line));

function line(row) {
  const name = nameOf(row);
  const isChosen = name === chosen?.name;
  const lang = row.kind === "concept" ? $("label-lang").value : sheet.listing.lang;
  const choosing = { class: "name", lang, "aria-expanded": isChosen, "data-focus": name };
  const verdicts = Object.entries(OUTLINES).map(([verdict, outline]) => {
    const verb = t(`verb.${verdict}`);
    const naming = { "aria-label": `${verb} ${row.label}`, title: verb, "aria-pressed": row.verdict === verdict };
    const click = once(() => decide(row, intendedVerdict(row) === verdict ? null : verdict));
    const classes = `verdict ${verdict} ${unsaved(row)?.verdict === verdict ? "unsaved" : ""}`;
    return element("button", { class: classes, ...naming, "data-focus": `${verdict} ${name}`, click }, icon(outline));
  });
  const finding = row.finding && element("small", { class: "finding" }, t(`finding.${row.finding}`));
  return element(
    "li",
    { class: `row ${row.verdict ?? ""} ${isChosen ? "chosen" : ""} ${unsaved(row) ? "unsaved" : ""}` },
    element("button", { ...choosing, click: once(() => (isChosen ? unchoose() : choose(row))) }, row.label, finding && " ", finding),
    row.kind === "concept" || row.score === null ? score(row.score) : frequency(row),
    ...verdicts,
    isChosen && details(row),
  );
}

export function score(value) {
  if (value === null) return element("span", { class: "score" }, t("row.added"));
  const gauge = element("span", { class: "gauge" });
  gauge.style.setProperty("--score", `${100 * value}%`);
  return element("span", { class: "score figure" }, gauge, decimal(value));
}

/** Catchphrases have no cut-off and come best first, so how often the text says one tells more than its score. */
function frequency({ evidence: { length } }) {
  const words = length >= MOST_PLACES ? "row.often" : length ? "row.times" : "row.not-quoted";
  return element("span", { class: "score" }, t(words, { count: length }));
}

function details(row) {
  const count = row.evidence.length;
  const absent = t(row.score === null || row.kind === "concept" ? "passage.none" : "passage.borrowed");
  const place = count ? t("passage.place", { place: chosen.passage + 1, count }) : absent;
  const next = element("button", { class: "quiet", "data-focus": "next passage", click: nextPassage }, t("passage.next"));
  const scored = row.kind === "catchphrase" && row.score !== null && t("row.score", { score: decimal(row.score) });
  const decided = row.verdict && row.reviewer && t(`row.${row.verdict}`, row);
  return element(
    "div",
    { class: "details" },
    count && row.kind === "concept" && element("blockquote", { lang: sheet.listing.lang }, ...quoted(row.evidence[chosen.passage])),
    element("div", { class: "stepper" }, element("span", {}, [place, scored, decided].filter(Boolean).join(" · ")), count > 1 && next),
    element("div", { class: "entry" }, ...described(chosen.entry)),
  );
}

export async function choose(row, { focus = false } = {}) {
  const mine = (chosen = { name: nameOf(row), passage: 0, entry: null });
  const reveal = () => {
    draw();
    focusable(mine.name)?.parentElement.scrollIntoView({ block: "nearest" });
  };
  paper.highlight(row.evidence);
  reveal();
  if (focus) focusable(mine.name)?.focus({ preventScroll: true });
  if (row.kind !== "concept") return;
  mine.entry = await entryOf(row.id);
  if (chosen === mine) reveal();
}

export function unchoose() {
  chosen = null;
  paper.highlight([]);
  draw();
}

export function nextPassage() {
  const row = chosenRow();
  if (!row?.evidence.length) return;
  chosen.passage = (chosen.passage + 1) % row.evidence.length;
  paper.highlight(row.evidence, chosen.passage);
  draw();
}

export function step(by) {
  const rows = [...shown("concept"), ...shown("catchphrase")];
  const row = rows[Math.max(0, rows.indexOf(chosenRow()) + by)];
  if (row) choose(row, { focus: true });
}
