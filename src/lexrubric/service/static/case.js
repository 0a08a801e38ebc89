// An indexed case, open at a passage, with what it cites and what cites it.

import { call } from "./api.js";
import { $, element, on } from "./dom.js";
import { caseName, joined } from "./matches.js";
import { reporting } from "./notices.js";
import { Paper } from "./paper.js";
import { t } from "./words.js";

const paper = new Paper($("case-text"));
let trail = []; // the cases that links led through, the open one last; each {id, lang, passage}
let openings = 0;

export function setUpCase() {
  on("case-back", "click", () => (trail.length > 1 ? follow(trail.slice(0, -1)) : closeCase()));
}

/** Open a match at its passage. */
export function openCase(match) {
  if (!$("cases").open) $("cases").showModal();
  return follow([match]);
}

export function closeCase() {
  openings++;
  $("case").hidden = true;
  $("case-matches").querySelector("[aria-current]")?.focus();
}

function follow(wanted) {
  const [number, { id, lang, passage }] = [++openings, wanted.at(-1)];
  return reporting("cases-status", async () => {
    const found = await call("POST", "show", {}, { id, lang });
    if (number !== openings) return;
    const cameFrom = wanted.at(-2)?.id;
    trail = wanted;
    draw(found);
    // A case that was reached from one that it cites opens where it does so.
    paper.highlight(passage ? [passage] : (found.cites.find((one) => one.id === cameFrom)?.evidence ?? []));
    $("case-paper").focus({ preventScroll: true });
  });
}

function draw(found) {
  const { id, title, citation, court, date, lang, cites, cited_by: citing } = found;
  $("case").hidden = false;
  $("case-name").textContent = caseName(found);
  $("case-facts").textContent = joined([title && citation, court, date, id !== caseName(found) && id]);
  paper.show(found);
  $("case-links").replaceChildren(...links("citing", citing, lang), ...links("cites", cites, lang));
  $("case-links").scrollTop = 0;
}

function links(kind, cases, lang) {
  const heading = element("h3", {}, t(`cases.${kind}`, { count: cases.length }));
  return [heading, element("ul", { id: `case-${kind}` }, ...cases.map((one) => link(one, lang)))];
}

/** Only a case that is in the index can be opened. */
function link({ id, name, citations, date, evidence }, lang) {
  const label = name || citations[0] || id;
  const facts = joined([...citations.filter((citation) => citation !== label), date]);
  const open = () => follow([...trail, { id, lang }]);
  return element(
    "li",
    {},
    id ? element("button", { class: "quiet", click: open }, label) : element("span", {}, label),
    facts && element("small", {}, facts),
    evidence.length && element("button", { class: "quiet where", click: () => paper.highlight(evidence) }, t("cases.where")),
  );
}
