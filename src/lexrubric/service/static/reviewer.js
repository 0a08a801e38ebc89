// Who is reviewing. Each tab keeps its own name, and a new tab starts with the one that was typed last.

import { $, on } from "./dom.js";
import { askForWords } from "./notices.js";
import { t } from "./words.js";

export function setUpReviewer(offered) {
  $("reviewer").value = sessionStorage.reviewer ??= localStorage.reviewer ?? offered;
  on("reviewer", "input", () => remember($("reviewer").value));
}

function remember(name) {
  sessionStorage.reviewer = localStorage.reviewer = name;
}

/** The name, asked for if there is none yet; "" if the reviewer gives none. */
export async function reviewer() {
  if (!$("reviewer").value.trim()) remember(($("reviewer").value = await askForWords(t("who.title"), t("who.label"))));
  return $("reviewer").value.trim();
}
