// Type-ahead over the thesaurus, and a concept's place in it.

import { get } from "./api.js";
import { $, element } from "./dom.js";
import { say, warnOf } from "./notices.js";
import { t } from "./words.js";

const entries = new Map();
let hits = [];
let active = 0;
let searched = Promise.resolve();
let searches = 0;
let add;

export function setUpFinder(onAdd) {
  add = onAdd;
  $("find").addEventListener("input", () => (searched = search($("find").value)));
  $("find").addEventListener("keydown", onKey);
  $("finder").addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if ($("found").hidden) return $("sheet").focus();
    $("find").focus();
    close();
  });
  $("finder").addEventListener("focusout", (event) => $("finder").contains(event.relatedTarget) || close());
  $("found").addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays in the box
}

async function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    if (hits.length) activate((active + step + hits.length) % hits.length);
    else searched = search($("find").value);
  } else if (event.key === "Enter" && !event.isComposing) {
    await searched; // a quick typist is ahead of the reply
    if (hits.length) pick(hits[active]);
  }
}

async function search(words, first = undefined) {
  const [number, lang] = [++searches, $("label-lang").value];
  if (!words.trim()) return close();
  const found = await get("thesaurus/search", { q: words, lang, limit: 8 }).catch(warnOf);
  if (!found || number !== searches) return;
  hits = found.results.filter((hit) => !hit.deprecated && hit.id !== first?.id);
  if (first) hits.unshift(first);
  const options = hits.map((hit, place) => {
    const synonym = hit.term && hit.term !== hit.label && hit.term !== hit.id;
    const attributes = { id: `hit-${place}`, role: "option", click: () => pick(hit) };
    return element("li", attributes, element("span", { lang }, hit.label || hit.id), synonym && element("small", {}, ` ${t("concept.synonym", hit)}`));
  });
  $("hits").replaceChildren(...options);
  $("hits").hidden = !hits.length;
  $("found").hidden = false;
  $("find").setAttribute("aria-expanded", hits.length > 0);
  if (hits.length) return activate(0);
  $("find").removeAttribute("aria-activedescendant");
  $("hit-entry").textContent = t("concept.none");
  say(t("concept.none"));
}

async function activate(place) {
  const hit = hits[(active = place)];
  for (const option of $("hits").children) option.setAttribute("aria-selected", option.id === `hit-${place}`);
  $("find").setAttribute("aria-activedescendant", `hit-${place}`);
  $("hit-entry").replaceChildren();
  const entry = await entryOf(hit.id);
  if (hit === hits[active]) $("hit-entry").replaceChildren(...described(entry));
}

function pick(hit) {
  const typed = { field: "find", text: $("find").value };
  $("find").value = "";
  close();
  add({ kind: "concept", id: hit.id, label: hit.label }, typed);
}

function close() {
  searches++;
  hits = [];
  $("found").hidden = true;
  $("find").setAttribute("aria-expanded", false);
  $("find").removeAttribute("aria-activedescendant");
}

/** What the thesaurus says of a concept, or null if it no longer has it. */
export function entryOf(id) {
  const lang = $("label-lang").value;
  const name = `${lang} ${id}`;
  const forget = () => (entries.delete(name), null);
  if (!entries.has(name)) entries.set(name, get("thesaurus/concept", { id, lang }).catch(forget));
  return entries.get(name);
}

/** An entry's lines. Choosing a broader or narrower concept puts it in the search box, ready to be added. */
export function described(entry) {
  if (!entry) return [];
  const { lang } = entry;
  const browse = (link) => {
    $("find").value = link.label;
    $("find").focus();
    searched = search(link.label || link.id, link);
  };
  const buttons = (links) =>
    links.map((link) => element("button", { class: "quiet", lang, click: () => browse(link), "data-focus": `link ${link.id}` }, link.label || link.id));
  const words = (terms) => (terms.length ? [element("span", { lang }, terms.join(", "))] : []);
  const lines = Object.entries({
    field: words(entry.microthesauri.map((group) => group.label)),
    synonyms: words(entry.synonyms),
    broader: buttons(entry.broader),
    narrower: buttons(entry.narrower),
  }).filter(([, contents]) => contents.length);
  const cells = lines.flatMap(([name, contents]) => [element("dt", {}, t(`entry.${name}`)), element("dd", {}, ...contents)]);
  return cells.length ? [element("dl", {}, ...cells)] : [];
}
