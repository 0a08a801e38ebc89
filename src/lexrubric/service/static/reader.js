// The text of the document under review, and what the reviewer selects in it.

import { $ } from "./dom.js";
import { Paper } from "./paper.js";

export const paper = new Paper($("text"));

/** The selected words, widened to whole ones, and where they start; or null. */
export function selectedPhrase() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const first = paper.blocks.find((one) => one.node.contains(range.startContainer));
  const words = first ? range.toString() : "";
  if (!/[\p{L}\p{N}]/u.test(words) || words.length > 200) return null;
  const before = new Range();
  before.setStart(first.node, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const text = paper.fields[first.field];
  const from = first.start + before.toString().length;
  let start = from + words.search(/[\p{L}\p{N}]/u);
  let end = start + withoutStrayEnd(words.slice(start - from)).length;
  const inWord = (at) => /^[\p{L}\p{N}\p{M}]{2}$/u.test(text.slice(at - 1, at + 1));
  while (start > from - 40 && start > 0 && inWord(start)) start--;
  while (end < from + 240 && inWord(end)) end++;
  return { text: text.slice(start, end).replace(/\s+/g, " "), near: paper.toCharacters(first.field, start) };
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
