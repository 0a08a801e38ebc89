// Adding documents: dropped, chosen or pasted.

import { call } from "./api.js";
import { inTurn, isOpen, open, openFirst } from "./desk.js";
import { $, counted, fillList, languageOptions, say } from "./dom.js";
import { currentBatch, loadQueue, setBatch } from "./queue.js";

const LISTED_PROBLEMS = 100;
let adding = Promise.resolve();
let busy = 0;

export function setUpIntake(health) {
  $("add-lang").append(new Option("Detect it", ""), ...languageOptions(health.languages));
  for (const id of ["open-add", "welcome-add"]) $(id).addEventListener("click", showDialog);
  $("add-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!busy) enqueue([...$("files").files], $("pasted").value);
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
    enqueue(found.flat(), "");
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

function showDialog() {
  if ($("add").open) return;
  if (!busy) {
    $("add-batch").value = currentBatch();
    $("add-status").textContent = "";
    fillList($("add-problems"), []);
  }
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

function enqueue(files, text) {
  const options = { batch: $("add-batch").value.trim() || "Inbox", lang: $("add-lang").value };
  $("add-submit").setAttribute("aria-disabled", ++busy > 0);
  adding = adding.then(() => addAll(files, text, options)).finally(() => $("add-submit").setAttribute("aria-disabled", --busy > 0));
}

async function addAll(files, text, { batch, lang }) {
  const report = (words) => ($("add-status").textContent = words);
  if (!files.length && !text.trim()) return report("Choose a file, or paste a text.");
  const outcomes = [];
  const growing = setInterval(() => loadQueue().catch(() => {}), 2000); // a corpus arrives bit by bit
  for (const [done, file] of files.entries()) {
    report(`Reading ${file.name} (${done + 1} of ${files.length})…`);
    const form = new FormData();
    form.append("file", file);
    const failure = (error) => ({ results: [{ error: `${file.name}: ${error.message}` }] });
    outcomes.push(...(await call("POST", "review/files", { batch, lang }, form).catch(failure)).results);
  }
  $("files").value = "";
  if (text.trim()) {
    const content = { text, lang: lang || null };
    outcomes.push(await call("POST", "review/documents", { batch }, content).catch((error) => ({ error: error.message })));
    if (!outcomes.at(-1).error) $("pasted").value = "";
  }
  clearInterval(growing);

  const problems = outcomes.filter((one) => one.error).map((one) => one.error);
  const queued = outcomes.filter((one) => !one.error);
  const fresh = queued.filter((one) => one.new).length;
  const summary = [
    `Added ${counted(fresh, "document")}.`,
    queued.length > fresh && `${queued.length - fresh} already in the queue.`,
    problems.length && `${problems.length} could not be added:`,
  ].filter(Boolean).join(" ");
  report(summary);
  const more = problems.length - LISTED_PROBLEMS;
  fillList($("add-problems"), more > 0 ? [...problems.slice(0, LISTED_PROBLEMS), `And ${more} more.`] : problems);
  // A reviewer who closed the dialog and went on working is not moved to another document.
  const waiting = $("add").open || !isOpen();
  if (problems.length) showDialog();
  else if (busy === 1) $("add").close();
  if (!queued.length) return;
  await inTurn(async () => {
    if (waiting && fresh) setBatch(batch);
    if (waiting && queued.length > 1) await openFirst();
    else await loadQueue();
    if (waiting && queued.length === 1) await open(queued[0].key);
    if (waiting) $("sheet").focus();
    say(summary.replace(/:$/, "."));
  });
}
