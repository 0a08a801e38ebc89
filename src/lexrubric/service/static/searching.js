// Searching the index for cases, by facts, a name or a citation.

import { call, get } from "./api.js";
import { closeCase, openCase, setUpCase } from "./case.js";
import { $, element, on } from "./dom.js";
import { caseName, matchFacts, matchPassage } from "./matches.js";
import { reporting } from "./notices.js";
import { score } from "./sheet.js";
import { language, t } from "./words.js";

const NEAREST = 10;
let searches = 0;

export function setUpSearching(health) {
  if (!health.index) return;
  setUpCase();
  $("index-form").hidden = false;
  on("index-form", "submit", (event) => {
    event.preventDefault();
    $("cases").showModal();
    if (!$("index-words").value.trim()) return; // the last search and case are still there
    $("case-words").value = $("index-words").value;
    $("index-words").value = "";
    search();
  });
  on("case-form", "submit", (event) => {
    event.preventDefault();
    search();
  });
  on("case-words", "keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    search();
  });
  for (const id of ["case-court", "case-area"]) on(id, "change", () => search());
  on("case-nearest", "click", () => search(NEAREST));
  reporting("cases-status", offerChoices);
}

async function offerChoices() {
  const { courts, areas } = await get("index", { lang: language });
  const named = Object.entries(areas).sort(([, one], [, other]) => one.localeCompare(other, language));
  $("case-court").append(...courts.map((court) => new Option(court, court)));
  $("case-area").append(...named.map(([id, name]) => new Option(name, id)));
  $("case-court").hidden = !courts.length;
  $("case-area").hidden = !named.length;
}

/** With no `limit`, only the cases that stand out are listed. */
function search(limit = null) {
  const [number, text] = [++searches, $("case-words").value];
  const options = { limit, courts: $("case-court").value, areas: $("case-area").value, years: $("case-years").value.trim() };
  if (!text.trim()) return $("case-words").focus();
  closeCase();
  $("case-matches").replaceChildren();
  $("case-nearest").hidden = true;
  return reporting("cases-status", async () => {
    $("case-count").textContent = t("similar.searching");
    const found = await call("POST", "similar", options, { text }).catch((error) => error);
    if (number !== searches) return;
    $("case-count").textContent = "";
    if (found instanceof Error) throw found;
    const count = found.matches.length;
    $("case-count").textContent = t(`cases.${limit ? "nearest" : "standing"}${count ? "" : ".none"}`, { count });
    $("case-matches").replaceChildren(...found.matches.map(line));
    $("case-nearest").hidden = limit !== null || count >= NEAREST;
  });
}

function line(match) {
  const click = ({ currentTarget: button }) => {
    $("case-matches").querySelector("[aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", true);
    openCase(match);
  };
  const name = element("button", { class: "quiet", click }, caseName(match));
  return element("li", {}, element("div", { class: "split" }, name, score(match.score)), matchFacts(match), matchPassage(match));
}
