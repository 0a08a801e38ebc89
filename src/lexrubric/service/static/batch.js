// The dialog of a batch, or of all batches: its figures, accepting its surest documents, renaming and deleting it.

import { call, get, send } from "./api.js";
import { forgetAll } from "./changes.js";
import { inTurn, openFirst, refresh } from "./desk.js";
import { $, enable, isEnabled, on, once, table } from "./dom.js";
import { ask, askForWords, reporting, say } from "./notices.js";
import { allSent } from "./outbox.js";
import { currentBatch, loadQueue } from "./queue.js";
import { reviewer } from "./reviewer.js";
import { language, listed, percent, t } from "./words.js";

const COLUMNS = ["finished", "accepted", "rejected", "added"];
const SLOW = { patience: Infinity };
let certainties = [];
let checks = []; // the certainty and the real F1 of reviewed documents

const lowest = () => $("surest").valueAsNumber / 100;

export function setUpBatch() {
  const action = (id, work) => on(id, "click", once(() => isEnabled($(id)) && reporting("batch-status", work)));
  action("open-batch", showDialog);
  action("accept-surest", acceptSurest);
  action("put-back", putBack);
  action("rename-batch", rename);
  action("delete-batch", erase);
  on("surest", "input", preview);
}

async function showDialog() {
  const batch = currentBatch();
  $("batch-title").textContent = batch ? t("batch.named", { batch }) : t("batch.all");
  $("rename-batch").hidden = $("delete-batch").hidden = !batch;
  $("batch-figures").textContent = t("counting");
  $("batch-reviewers").replaceChildren();
  $("put-back").hidden = true;
  certainties = checks = [];
  preview();
  $("batch-dialog").showModal();
  await showFigures();
}

async function showFigures() {
  const batch = currentBatch();
  await allSent();
  const [figures, surest] = await Promise.all([get("review/figures", { batch }, SLOW), get("review/surest", { batch }, SLOW)]);
  const { total, finished, unreviewed, reviewers } = figures;
  const sentences = [`${t("progress", { count: total, finished })}.`, unreviewed && t("batch.unreviewed", { count: unreviewed })];
  $("batch-figures").textContent = sentences.filter(Boolean).join(" ");
  const rows = reviewers.map((work) => [work.reviewer, ...COLUMNS.map((name) => work[name].toLocaleString(language))]);
  $("batch-reviewers").replaceChildren(...(rows.length ? [table([t("reviewer"), ...COLUMNS.map((name) => t(`figures.${name}`))], rows)] : []));
  $("put-back").hidden = !unreviewed;
  $("put-back").textContent = t("surest.put-back", { count: unreviewed });
  ({ certainties, checks } = surest);
  preview();
  return figures;
}

function preview() {
  const count = certainties.filter((certainty) => certainty >= lowest()).length;
  $("surest-preview").textContent = t("surest.preview", { count, total: certainties.length, certainty: percent(lowest()) });
  const like = checks.filter(({ certainty }) => certainty >= lowest());
  const f1 = like.reduce((sum, check) => sum + check.f1, 0) / like.length;
  $("surest-check").textContent = like.length ? t("surest.check", { count: like.length, f1: percent(f1) }) : t("surest.unchecked");
  $("accept-surest").textContent = t("surest.accept", { count });
  enable($("accept-surest"), count > 0);
}

async function acceptSurest() {
  const name = await reviewer();
  if (!name) return;
  const { documents } = await call("POST", "review/surest", { batch: currentBatch() }, { reviewer: name, certainty: lowest() });
  await Promise.all([showFigures(), loadQueue(), refresh()]);
  $("batch-status").textContent = t("surest.done", { count: documents });
}

async function putBack() {
  await send("DELETE", "review/surest", { batch: currentBatch() });
  await Promise.all([showFigures(), loadQueue(), refresh()]);
}

async function rename() {
  const batch = currentBatch();
  const name = await askForWords(t("batch.rename"), t("batch.name"), { value: batch });
  if (!name) return;
  await send("PATCH", "review/batch", { batch }, { name });
  await Promise.all([loadQueue({ batch: name }), refresh()]);
  $("batch-title").textContent = t("batch.named", { batch: name });
}

async function erase() {
  const batch = currentBatch();
  const { total, finished, reviewers } = await showFigures();
  const count = reviewers.reduce((sum, work) => sum + work.accepted + work.rejected + work.added, 0);
  const lines = [
    `${t("progress", { count: total, finished })}.`,
    count && t("delete.decisions", { count, reviewers: listed(reviewers.map((work) => work.reviewer)) }),
    t("delete.for-good"),
  ];
  if (!(await ask(t("batch.delete.title", { batch }), lines, { yes: t("delete") }))) return;
  await send("DELETE", "review/documents", { batch }, undefined, SLOW);
  forgetAll();
  $("batch-dialog").close();
  await inTurn(openFirst);
  say(t("delete.done", { title: batch }));
}
