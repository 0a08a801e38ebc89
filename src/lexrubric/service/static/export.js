// Downloading the decisions.

import { send } from "./api.js";
import { $, element, on } from "./dom.js";
import { reporting } from "./notices.js";
import { allSent } from "./outbox.js";
import { currentBatch } from "./queue.js";
import { t } from "./words.js";

const NAMES = {
  xlsx: "Excel",
  csv: "CSV",
  "csv-semicolon": t("format.csv-semicolon"),
  tsv: "TSV",
  json: "JSON",
  jsonl: "JSON Lines",
  parquet: "Parquet",
  turtle: "RDF Turtle (ELI, Dublin Core)",
  akn: "Akoma Ntoso",
  marcxml: "MARCXML",
  html: t("format.html"),
  table: t("format.table"),
};

export function setUpExport(formats) {
  $("export-format").append(...formats.map((format) => new Option(NAMES[format] ?? format, format)));
  $("export-format").value = "xlsx";
  on("open-export", "click", () => {
    $("export-scope").textContent = currentBatch() ? t("batch.named", { batch: currentBatch() }) : t("batch.all");
    $("export-status").textContent = "";
    $("export").showModal();
  });
  on("export-kind", "change", () => {
    $("export-format").parentElement.hidden = hasOwnFormat();
    $("export-finished").parentElement.hidden = $("export-kind").value === "corpus";
  });
  on("export-form", "submit", (event) => {
    event.preventDefault();
    reporting("export-status", download);
  });
}

const hasOwnFormat = () => ["corpus", "history"].includes($("export-kind").value);

async function download() {
  const what = hasOwnFormat() ? { format: $("export-kind").value } : { kind: $("export-kind").value, format: $("export-format").value };
  const which = { batch: currentBatch(), finished_only: $("export-finished").checked, lang: $("label-lang").value };
  await allSent();
  const reply = await send("GET", "review/export", { ...what, ...which }, undefined, { patience: Infinity });
  const [, name] = reply.headers.get("content-disposition").match(/"(.+)"/);
  const href = URL.createObjectURL(reply.body);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  $("export-status").textContent = t("export.done", { name });
}
