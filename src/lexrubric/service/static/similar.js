// Documents of the index that resemble the open one.

import { get } from "./api.js";
import { openCase } from "./case.js";
import { $, element, refill } from "./dom.js";
import { caseName, matchFacts, matchPassage } from "./matches.js";
import { paper } from "./reader.js";
import { score, unchoose } from "./sheet.js";
import { explained, t } from "./words.js";

let latest;

export async function showSimilar(key) {
  const note = (words) => $("matches").replaceChildren(element("p", { class: "aside" }, words));
  latest = key;
  $("similar").hidden = false;
  note(t("similar.searching"));
  const found = await get(`review/documents/${key}/similar`).catch((error) => error);
  if (latest !== key) return;
  if (found.results?.length) draw(found.results, null);
  else note(found.results ? t("similar.none") : explained(found));
}

function draw(matches, open) {
  const lines = matches.map((match) => {
    const click = () => {
      unchoose();
      if (match !== open && match.query_passage) paper.highlight([match.query_passage]);
      draw(matches, match === open ? null : match);
    };
    const attributes = { class: "name", "aria-expanded": match === open, "data-focus": `match ${match.id}`, click };
    const name = element("button", attributes, caseName(match));
    return element("li", { class: "row" }, name, score(match.score), match === open && details(match));
  });
  refill($("matches"), [element("ul", {}, ...lines)]);
}

function details(match) {
  const read = element("button", { class: "quiet", click: () => openCase(match) }, t("cases.read"));
  return element("div", { class: "details" }, matchFacts(match), matchPassage(match), read);
}
