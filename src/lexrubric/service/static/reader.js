// The document's text, the highlighted evidence, and what the reviewer selects in it.

import { $, element } from "./dom.js";

const BLOCK = 4000; // UTF-16 units, about two screens
const PARAGRAPH_END = /\n\n+|\n(?<=[.:;]\n|.{110}\n)/g; // any other line break may only wrap a line
let fields = { title: "", text: "" };
let pairs = { title: [], text: [] };
let blocks = [];
let marked = [];
let titleInText = false;

export function showText({ title, text, lang }) {
  fields = { title, text };
  pairs = { title: surrogatePairs(title), text: surrogatePairs(text) };
  titleInText = Boolean(title) && text.startsWith(title) && !/^[^\n]/.test(text.slice(title.length, title.length + 1));
  blocks = title ? [block("h2", titleInText ? "text" : "title", 0, title.length)] : [];
  const from = titleInText ? title.length : 0;
  for (let start = from + text.slice(from).search(/[^\n]|$/); start < text.length; start = blocks.at(-1).end) {
    blocks.push(block("div", "text", start, endOfBlock(text, start)));
  }
  marked = [];
  $("text").lang = lang;
  $("text").classList.toggle("long", blocks.length > 8);
  $("text").classList.toggle("long-title", title.length > 140);
  $("text").replaceChildren(...blocks.map((one) => one.node));
  $("paper").scrollTop = 0;
}

function block(tag, field, start, end) {
  const made = { field, start, end, node: element(tag) };
  draw(made, []);
  return made;
}

/** Every character stays in the page, line breaks too, so that a selection can be counted back to an offset. */
function draw({ field, start, end, node }, spans) {
  if (node.tagName === "H2") return node.replaceChildren(...pieces(field, start, end, spans));
  const ends = Array.from(fields[field].slice(start, end).matchAll(PARAGRAPH_END), (found) => start + found.index + found[0].length);
  const cuts = [...new Set([start, ...ends, end])];
  const paragraphs = cuts.slice(1).map((to, number) => {
    const spaced = fields[field].endsWith("\n\n", to);
    return element("p", { class: spaced ? "spaced" : null }, ...pieces(field, cuts[number], to, spans));
  });
  node.replaceChildren(...paragraphs);
}

function endOfBlock(text, start) {
  if (text.length - start <= 2 * BLOCK) return text.length;
  const ahead = text.slice(start + BLOCK, start + 2 * BLOCK);
  const gap = [/\n/, /\s/, /[^\ud800-\udbff]/].map((pattern) => ahead.search(pattern)).find((at) => at >= 0);
  return start + BLOCK + gap + 1;
}

// The service counts characters, and JavaScript counts two for each beyond U+FFFF.
const surrogatePairs = (text) => Array.from(text.matchAll(/[\ud800-\udbff]/g), (found) => found.index);
const toUnits = (field, offset) => offset + pairs[field].filter((unit, before) => unit - before < offset).length;
const toCharacters = (field, offset) => offset - pairs[field].filter((unit) => unit < offset).length;

/** Mark every passage, and scroll to the one numbered `now`. */
export function highlight(passages, now = 0) {
  const spans = passages.map(({ field, start, end, marks }, number) => ({
    field: titleInText ? "text" : field,
    start: toUnits(field, start),
    end: toUnits(field, end),
    words: marks.map((ends) => ends.map((at) => toUnits(field, at))),
    now: number === now,
  }));
  const within = (one) => spans.filter((span) => span.field === one.field && span.start < one.end && span.end > one.start);
  const stale = marked;
  marked = blocks.filter((one) => within(one).length);
  for (const one of new Set([...stale, ...marked])) draw(one, within(one));
  const target = $("text").querySelector("mark.now");
  if (target) centre(target, 3);
}

function pieces(field, start, end, spans) {
  return between(start, end, spans.map((span) => [span.start, span.end])).map(([from, to]) => {
    const over = spans.filter((span) => span.start < to && span.end >= to);
    const words = emphasised((...ends) => fields[field].slice(...ends), from, to, over.flatMap((span) => span.words));
    return over.length ? element("mark", { class: over.some((span) => span.now) ? "now" : null }, ...words) : words[0];
  });
}

/** The stretches into which the ends of the `spans` cut the one from `start` to `end`. */
function between(start, end, spans) {
  const cuts = [...new Set([start, ...spans.flat().filter((at) => at > start && at < end), end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, number) => [cuts[number], to]);
}

/** A stretch of text, with the `words` that counted picked out. */
function emphasised(slice, start, end, words) {
  const counted = (at) => words.some(([from, to]) => from < at && to >= at);
  return between(start, end, words).map(([from, to]) => (counted(to) ? element("b", {}, slice(from, to)) : slice(from, to)));
}

/** A passage of evidence, to be shown outside the document. */
export function quoted({ text, start, end, marks }) {
  const characters = [...text];
  return emphasised((from, to) => characters.slice(from - start, to - start).join(""), start, end, marks);
}

/** Blocks get their true height only as they come into view, so the aim is corrected over a few frames. */
function centre(mark, frames) {
  if (!mark.isConnected) return;
  const [box, view] = [mark.getBoundingClientRect(), $("paper").getBoundingClientRect()];
  if (box.top < view.top + 20 || box.bottom > view.bottom - 20) {
    $("paper").scrollTop += box.top - view.top - Math.max(20, (view.height - box.height) / 3);
  }
  if (frames) requestAnimationFrame(() => centre(mark, frames - 1));
}

/** The selected words, widened to whole ones, and where they start; or null. */
export function selectedPhrase() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const first = blocks.find((one) => one.node.contains(range.startContainer));
  const words = first ? range.toString() : "";
  if (!/[\p{L}\p{N}]/u.test(words) || words.length > 200) return null;
  const before = new Range();
  before.setStart(first.node, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const text = fields[first.field];
  const from = first.start + before.toString().length;
  let start = from + words.search(/[\p{L}\p{N}]/u);
  let end = start + withoutStrayEnd(words.slice(start - from)).length;
  const inWord = (at) => /^[\p{L}\p{N}\p{M}]{2}$/u.test(text.slice(at - 1, at + 1));
  while (start > from - 40 && start > 0 && inWord(start)) start--;
  while (end < from + 240 && inWord(end)) end++;
  return { text: text.slice(start, end).replace(/\s+/g, " "), near: toCharacters(first.field, start) };
}

/** A closing bracket or quotation mark stays only if the phrase also holds the opening one. */
function withoutStrayEnd(words) {
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const isInsideBracket = (text) => count(text, /[([]/g) > count(text, /[)\]]/g);
  const isInsideQuote = (text) => count(text, /["“”„«»‹›‚]|(?<!\p{L})['‘’]|['‘’](?!\p{L})/gu) % 2 === 1;
  let kept = words.replace(/[^\p{L}\p{N}\p{M}%]+$/u, "");
  for (let at = kept.length; at < words.length; at++) {
    const closes = /[)\]]/.test(words[at]) ? isInsideBracket(kept) : /["“”«»‹›'‘’]/.test(words[at]) && isInsideQuote(kept);
    if (closes) kept = words.slice(0, at + 1);
  }
  return kept;
}
