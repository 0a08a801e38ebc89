// Moving and deleting the open document.

import { send } from "./api.js";
import { forget } from "./changes.js";
import { address, inTurn, isReady, nameOf, openFirst, openSheet, refresh } from "./desk.js";
import { on } from "./dom.js";
import { ask, askForWords, say } from "./notices.js";
import { allSent } from "./outbox.js";
import { loadQueue } from "./queue.js";
import { listed, t } from "./words.js";

export function setUpFiling() {
  on("move", "click", () => isReady() && inTurn(move));
  on("delete", "click", () => isReady() && inTurn(erase));
}

async function move() {
  const { listing } = openSheet();
  const batch = await askForWords(t("move.title"), t("move.label", { title: nameOf(listing) }), { list: "batches" });
  if (!batch) return;
  await send("PUT", `${address(listing.key)}/batch`, {}, { batch });
  await Promise.all([refresh(), loadQueue()]);
  say(t("move.done", { batch }));
}

async function erase() {
  await allSent();
  await refresh(); // so that the question counts what colleagues have done meanwhile
  const { listing, rows } = openSheet();
  const { key, batch, finished, unreviewed, revision, fingerprint } = listing;
  const reviewers = rows.filter((row) => row.verdict && row.reviewer).map((row) => row.reviewer);
  const lines = [
    nameOf(listing),
    t("delete.batch", { batch }),
    finished && !unreviewed && t("delete.finished", { reviewer: listing.changed_by }),
    reviewers.length && t("delete.decisions", { count: reviewers.length, reviewers: listed([...new Set(reviewers)]) }),
    t("delete.for-good"),
  ];
  if (!(await ask(t("delete.title"), lines, { yes: t("delete") }))) return;
  await send("DELETE", address(key), { revision, fingerprint });
  forget(key);
  await openFirst();
  say(t("delete.done", { title: listing.id }));
}
