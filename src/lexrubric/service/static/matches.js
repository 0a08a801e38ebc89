// How an indexed case is described wherever it is listed.

import { element } from "./dom.js";
import { quoted } from "./paper.js";
import { t } from "./words.js";

export const caseName = ({ title, citation, id }) => title || citation || id;
export const joined = (facts) => [...new Set(facts.filter(Boolean))].join(" · ");

export function matchFacts({ title, citation, court, date, later, cited_by: count, shared }) {
  const reasons = [count && t("cases.cited", { count }), later && t("similar.later"), shared.length && t("similar.shares", { phrases: shared.join(", ") })];
  return element("p", { class: "aside" }, joined([title && citation, court, date, ...reasons]));
}

export const matchPassage = ({ passage, lang }) => passage && element("blockquote", { lang }, ...quoted(passage));
