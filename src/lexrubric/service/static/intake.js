// Adding documents: dropped, chosen or pasted.

import { call, send } from "./api.js";
import { inTurn, open, openFirst, openSheet } from "./desk.js";
import { $, enable, isEnabled, on, pause } from "./dom.js";
import { reporting, say, warn } from "./notices.js";
import { currentBatch, loadQueue } from "./queue.js";
import { ended, followUploads, setUpUploads, showUploads, summary } from "./uploads.js";
import { languageOptions, t } from "./words.js";

const LARGEST = 99_990_000; // bytes of a file that fit the service's limit on a request
const WHOLE_BATCH = { state: "all", q: "" };
const sending = new Map(); // for each upload whose files this page is sending, what aborts that

export function setUpIntake(health) {
  setUpUploads((number) => sending.get(number)?.abort());
  addEventListener("beforeunload", (event) => sending.size && event.preventDefault());
  $("add-lang").append(new Option(t("add.detect"), ""), ...languageOptions(health.languages));
  for (const id of ["open-add", "welcome-add"]) on(id, "click", showDialog);
  on("add-form", "submit", (event) => {
    event.preventDefault();
    if (isEnabled($("add-submit"))) submit([...$("files").files], $("pasted").value);
  });

  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    showDialog();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = await Promise.all(items.map((item) => filesIn(item.webkitGetAsEntry(), item.getAsFile())));
    submit(found.flat(), "");
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!text.trim() || document.activeElement.matches("input, textarea") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    showDialog();
    $("pasted").value = text;
    $("add-submit").focus();
  });
}

/** A reload takes the files from the page. The reports of their uploads then name those that were not sent. */
export async function resumeUploads() {
  const cut = JSON.parse(sessionStorage.sending ?? "[]");
  for (const number of cut) await send("DELETE", `review/uploads/${number}/files`).catch(() => {});
  keepSending();
  await (cut.length ? showUploads() : followUploads());
}

const keepSending = () => (sessionStorage.sending = JSON.stringify([...sending.keys()]));

function showDialog() {
  if ($("add").open) return;
  $("add-batch").value = currentBatch();
  $("add-lang").value = $("add-status").textContent = "";
  $("add").showModal();
}

/** A dropped file, or the files below a dropped folder, named by their paths in it. */
async function filesIn(entry, dropped = undefined) {
  if (!entry?.isDirectory && dropped) return [dropped];
  if (/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) return [];
  if (entry.isFile) return [new File([await new Promise((...ends) => entry.file(...ends))], entry.fullPath.slice(1))];
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
  return files;
}

async function submit(files, text) {
  const options = { batch: $("add-batch").value.trim() || "Inbox", lang: $("add-lang").value || null };
  enable($("add-submit"), false);
  await reporting("add-status", async () => {
    if (!files.length && !text.trim()) throw new Error(t("add.nothing"));
    if (text.trim()) await addText(text, options);
    if (files.length) await addFiles(files, options);
  });
  enable($("add-submit"), true);
}

async function addText(text, { batch, lang }) {
  const added = await call("POST", "review/documents", { batch }, { text, lang }, { patience: Infinity });
  $("pasted").value = "";
  if (added.batch !== batch) return void ($("add-status").textContent = `${added.id}: ${t("uploads.elsewhere", added)}`);
  $("add").close();
  await goTo(batch, added.key, summary({ added: Number(added.new), known: Number(!added.new) }));
}

async function addFiles(files, options) {
  const { number } = await call("POST", "review/uploads", {}, { ...options, files: files.map((file) => file.name.slice(-300)) });
  $("files").value = "";
  $("add").close();
  showUploads();
  sendFiles(number, files);
  ended(number).then((upload) => upload && conclude(upload));
}

async function sendFiles(number, files) {
  const { signal } = sending.set(number, new AbortController()).get(number);
  const path = `review/uploads/${number}/files`;
  keepSending();
  for (const [place, file] of files.entries()) {
    if (signal.aborted) break;
    const form = new FormData();
    form.append("file", file);
    const content = file.size <= LARGEST ? form : undefined; // the report then gives its size as the cause
    const error = await send("POST", path, { place }, content, { patience: Infinity, signal }).then(() => null, (error) => error);
    if (["upload-ended", "missing-upload", "other-queue"].includes(error?.code)) break;
  }
  while (await send("DELETE", path).then(() => false, (error) => error.code === "no-answer")) await pause(1000);
  sending.delete(number);
  keepSending();
}

/** A reviewer who has closed the report and gone on working is not moved to another document. */
async function conclude(upload) {
  const { batch, state, added, known, failed, first_key } = upload;
  const isWaiting = $("uploads").open || !openSheet();
  if (state === "done" && !failed && !known && !sending.size) $("uploads").close();
  if (isWaiting && first_key) await goTo(batch, added + known === 1 && first_key, summary(upload));
  else say(summary(upload));
  if (!$("uploads").open && (failed || state !== "done")) warn(`${summary(upload)} ${t("uploads.see")}`);
}

function goTo(batch, key, words) {
  return inTurn(async () => {
    await loadQueue({ batch, ...WHOLE_BATCH });
    await (key ? open(key) : openFirst());
    $("sheet").focus();
    say(words);
  });
}
