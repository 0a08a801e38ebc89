// Downloading the decisions.

import { send } from "./api.js";
import { $, element } from "./dom.js";
import { currentBatch } from "./queue.js";

const NAMES = {
  xlsx: "Excel workbook",
  csv: "CSV",
  "csv-semicolon": "CSV with semicolons",
  tsv: "Tab-separated values",
  json: "JSON",
  jsonl: "JSON Lines",
  turtle: "RDF in Turtle (ELI, Dublin Core)",
  akn: "Akoma Ntoso",
  marcxml: "MARCXML",
  html: "Web page",
  table: "Plain text",
};

export function setUpExport(formats) {
  $("export-format").append(...formats.map((format) => new Option(NAMES[format] ?? format, format)));
  $("export-format").value = "xlsx";
  $("open-export").addEventListener("click", () => {
    $("export-scope").textContent = currentBatch() ? `From the batch ${currentBatch()}.` : "From all batches.";
    $("export-status").textContent = "";
    $("export").showModal();
  });
  $("export-kind").addEventListener("change", () => {
    $("export-format").parentElement.hidden = hasOwnFormat();
    $("export-finished").parentElement.hidden = $("export-kind").value === "corpus";
  });
  $("export-form").addEventListener("submit", (event) => {
    event.preventDefault();
    download().catch((error) => ($("export-status").textContent = error.message));
  });
}

const hasOwnFormat = () => ["corpus", "history"].includes($("export-kind").value);

async function download() {
  const what = hasOwnFormat() ? { format: $("export-kind").value } : { kind: $("export-kind").value, format: $("export-format").value };
  const which = { batch: currentBatch(), finished_only: $("export-finished").checked, lang: $("label-lang").value };
  const reply = await send("GET", "review/export", { ...what, ...which });
  const [, name] = reply.headers.get("content-disposition").match(/"(.+)"/);
  const href = URL.createObjectURL(await reply.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  $("export-status").textContent = `Downloaded ${name}.`;
}
