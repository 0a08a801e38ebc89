// A document's text as it is shown for reading, with passages highlighted.

import { element } from "./dom.js";

const BLOCK = 4000; // UTF-16 units, about two screens
const PARAGRAPH_END = /\n\n+|\n(?<=[.:;]\n|.{110}\n)/g; // any other line break may only wrap a line

export class Paper {
  fields = { title: "", text: "" };
  blocks = []; // each {field, start, end, node}
  #pairs = { title: [], text: [] };
  #marked = [];
  #titleInText = false;
  #article;

  /** The article's parent is what scrolls. */
  constructor(article) {
    this.#article = article;
  }

  show({ title, text, lang }) {
    this.fields = { title, text };
    this.#pairs = { title: surrogatePairs(title), text: surrogatePairs(text) };
    this.#titleInText = Boolean(title) && text.startsWith(title) && !/^[^\n]/.test(text.slice(title.length, title.length + 1));
    this.blocks = title ? [this.#block("h2", this.#titleInText ? "text" : "title", 0, title.length)] : [];
    const from = this.#titleInText ? title.length : 0;
    for (let start = from + text.slice(from).search(/[^\n]|$/); start < text.length; start = this.blocks.at(-1).end) {
      this.blocks.push(this.#block("div", "text", start, endOfBlock(text, start)));
    }
    this.#marked = [];
    this.#article.lang = lang ?? "";
    this.#article.classList.toggle("long", this.blocks.length > 8);
    this.#article.classList.toggle("long-title", title.length > 140);
    this.#article.replaceChildren(...this.blocks.map((one) => one.node));
    this.#article.parentElement.scrollTop = 0;
  }

  /** Mark every passage, and scroll to the one numbered `now`. */
  highlight(passages, now = 0) {
    const spans = passages.map(({ field, start, end, marks = [] }, number) => ({
      field: this.#titleInText ? "text" : field,
      start: this.#toUnits(field, start),
      end: this.#toUnits(field, end),
      words: marks.map((ends) => ends.map((at) => this.#toUnits(field, at))),
      now: number === now,
    }));
    const within = (one) => spans.filter((span) => span.field === one.field && span.start < one.end && span.end > one.start);
    const stale = this.#marked;
    this.#marked = this.blocks.filter((one) => within(one).length);
    for (const one of new Set([...stale, ...this.#marked])) draw(this.fields[one.field], one, within(one));
    const target = this.#article.querySelector("mark.now");
    if (target) centre(target, this.#article.parentElement, 3);
  }

  // The service counts characters, and JavaScript counts two for each beyond U+FFFF.
  toCharacters = (field, offset) => offset - this.#pairs[field].filter((unit) => unit < offset).length;
  #toUnits = (field, offset) => offset + this.#pairs[field].filter((unit, before) => unit - before < offset).length;

  #block(tag, field, start, end) {
    const made = { field, start, end, node: element(tag) };
    draw(this.fields[field], made, []);
    return made;
  }
}

const surrogatePairs = (text) => Array.from(text.matchAll(/[\ud800-\udbff]/g), (found) => found.index);

/** Every character stays in the page, line breaks too, so that a selection can be counted back to an offset. */
function draw(text, { start, end, node }, spans) {
  if (node.tagName === "H2") return node.replaceChildren(...pieces(text, start, end, spans));
  const ends = Array.from(text.slice(start, end).matchAll(PARAGRAPH_END), (found) => start + found.index + found[0].length);
  const cuts = [...new Set([start, ...ends, end])];
  const paragraphs = cuts.slice(1).map((to, number) => {
    const spaced = text.endsWith("\n\n", to);
    return element("p", { class: spaced ? "spaced" : null }, ...pieces(text, cuts[number], to, spans));
  });
  node.replaceChildren(...paragraphs);
}

function endOfBlock(text, start) {
  if (text.length - start <= 2 * BLOCK) return text.length;
  const ahead = text.slice(start + BLOCK, start + 2 * BLOCK);
  const gap = [/\n/, /\s/, /[^\ud800-\udbff]/].map((pattern) => ahead.search(pattern)).find((at) => at >= 0);
  return start + BLOCK + gap + 1;
}

function pieces(text, start, end, spans) {
  return between(start, end, spans.map((span) => [span.start, span.end])).map(([from, to]) => {
    const over = spans.filter((span) => span.start < to && span.end >= to);
    const words = emphasised((...ends) => text.slice(...ends), from, to, over.flatMap((span) => span.words));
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
export function quoted({ text, start, end, marks = [] }) {
  const characters = [...text];
  return emphasised((from, to) => characters.slice(from - start, to - start).join(""), start, end, marks);
}

/** Blocks get their true height only as they come into view, so the aim is corrected over a few frames. */
function centre(mark, scroller, frames) {
  if (!mark.isConnected) return;
  const [box, view] = [mark.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (box.top < view.top + 20 || box.bottom > view.bottom - 20) {
    scroller.scrollTop += box.top - view.top - Math.max(20, (view.height - box.height) / 3);
  }
  if (frames) requestAnimationFrame(() => centre(mark, scroller, frames - 1));
}
