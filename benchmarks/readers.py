"""What the readers get from real files, how fast they are, and what each output format costs."""

import json
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import pypdfium2 as pdfium
from lxml import etree

import lexrubric
from benchmarks.harness import Bench, print_table, timed
from lexrubric.readers import Columns, read_bytes, worker

TEXT_COLUMNS = {"tables/cjeu-data-protection-holdings-en.csv": "core_holding"}


def run(bench: Bench) -> None:
    folder = bench.shared / "documents"
    manifest = [json.loads(line) for line in (folder / "manifest.jsonl").read_text(encoding="utf-8").splitlines()]
    cores(bench)  # first, since a child's peak memory is never reported as less than its parent's
    accuracy(folder, manifest)
    speed(folder, manifest)
    one_act(bench)
    outputs(bench)


def _plain(text: str) -> str:
    return " ".join(text.split())


def accuracy(folder: Path, manifest: list[dict]) -> None:
    checks: dict[str, list[bool]] = defaultdict(list)
    for entry in manifest:
        columns = Columns(text=[name] if (name := TEXT_COLUMNS.get(entry["file"])) else [])
        found = list(lexrubric.read_all(folder / entry["file"], columns=columns))
        documents = [item for item in found if isinstance(item, lexrubric.Document)]
        if not entry["has_legal_text"]:
            checks["without legal text: refused"].append(not documents)
            continue
        checks["with legal text: read"].append(bool(documents))
        text, title = _plain(" ".join(d.text for d in documents)), documents[0].title if documents else ""
        checks["gives its late sentence"].append(_plain(entry["late_sentence"]) in text)
        if entry.get("noise"):
            checks["leaves out its noise"].append(entry["noise"] not in f"{title} {text}")
        if entry["title"]:
            checks["title equals the manifest's"].append(entry["title"] == title)
            checks["title equals or contains it"].append(entry["title"] in title)
        else:
            checks["has no title, and gets none"].append(not title)
    print_table("Real files", ["file", "passed", "of"], [(name, sum(got), len(got)) for name, got in checks.items()])


def _bare_pdf(data: bytes) -> list[str]:
    document = pdfium.PdfDocument(data)
    pages = [page.get_textpage().get_text_range() for page in document]
    document.close()
    return pages


def _fastest(*calls: Callable[[], object], repeat: int) -> list[float]:
    """The least CPU time of each call. They take turns, so that a busy machine slows them alike."""
    best = [float("inf")] * len(calls)
    for _ in range(repeat):
        for at, call in enumerate(calls):
            started = time.process_time()
            call()
            best[at] = min(best[at], time.process_time() - started)
    return best


def speed(folder: Path, manifest: list[dict]) -> None:
    bare = {"html": etree.HTML, "formex": etree.XML, "akn": etree.XML, "xml": etree.XML, "pdf": _bare_pdf}
    times = defaultdict(list)
    for entry in manifest:
        kind = entry["file"].partition("/")[0]
        if kind in bare and entry["has_legal_text"] and not entry["file"].endswith(".zip"):
            data = (folder / entry["file"]).read_bytes()
            calls = (lambda: read_bytes(data, "file"), lambda: bare[kind](data))  # noqa: B023
            with patch.object(worker, "is_this_process", True):  # else a PDF's time would be spent in another process
                times[kind].append(_fastest(*calls, repeat=5 if kind == "pdf" else 30))
    times["all XML"] = times["formex"] + times["akn"] + times["xml"]
    rows = []
    for kind, pairs in times.items():
        ours, theirs = (1000 * sum(column) for column in zip(*pairs, strict=True))
        worst = max(reader / library for reader, library in pairs)
        rows.append((kind, len(pairs), f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}", f"{worst:.1f}"))
    print_table("CPU time", ["files", "count", "reader, ms", "bare library, ms", "ratio", "worst file"], rows)


def one_act(bench: Bench) -> None:
    """No act is at hand in all four of the publisher's formats, so the first gets its text and its PDF made here."""
    recorded, folder = bench.shared / "cellar" / "recorded", bench.work / "one-act"
    folder.mkdir(parents=True, exist_ok=True)
    html, formex = recorded / "rest-200-32024R0903-eng.xhtml", recorded / "rest-200-32024R0903-eng-fmx4.zip"
    text, pdf = folder / "32024R0903.txt", folder / "32024R0903.pdf"
    lines = [_plain("".join(paragraph.itertext())) for paragraph in etree.HTML(html.read_bytes()).iter("p")]
    text.write_text("\n".join(lines), encoding="utf-8")
    _typeset(lines, pdf)
    rows = [_agreement(bench, "32024R0903", [html, formex, pdf, text])]

    directive = next(act for act in lexrubric.read_all(bench.data("more/acts.en")) if act.id == "32003L0088")
    (text := folder / "32003L0088.txt").write_text(directive.text, encoding="utf-8")
    pdf = bench.shared / "documents" / "pdf" / "oj-two-column-working-time-en.pdf"
    rows.append(_agreement(bench, directive.id, [pdf, text]))
    print_table("Of the best five concepts, the fewest that two formats share", ["act", "formats", "shared"], rows)


def _agreement(bench: Bench, celex: str, files: list[Path]) -> tuple[str, str, int]:
    command = bench.lexrubric("suggest", *files, "--limit", 5, "--threshold", 0, "--format", "jsonl")
    lines = subprocess.check_output(list(map(str, command))).splitlines()
    best = [{concept["id"] for concept in json.loads(line)["concepts"]} for line in lines]
    return celex, ", ".join(file.suffix for file in files), min(len(one & other) for one in best for other in best)


def _typeset(lines: list[str], path: Path) -> None:
    from xml.sax.saxutils import escape

    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

    def header(canvas, document) -> None:
        canvas.drawString(40, 810, f"L 1/{document.page} EN Official Journal of the European Union 22.3.2024")

    page = PageTemplate(frames=[Frame(40, 40, 250, 750), Frame(305, 40, 250, 750)], onPage=header)
    style = getSampleStyleSheet()["Normal"]
    BaseDocTemplate(str(path), pageTemplates=[page]).build([Paragraph(escape(line), style) for line in lines])


def outputs(bench: Bench) -> None:
    corpus, suffixes = bench.data("eurlex57k/test.en"), (".jsonl", ".ttl", ".marcxml", ".csv", ".html", ".txt", ".xlsx")
    timings = [timed(bench.lexrubric("suggest", corpus, "-o", bench.work / f"concepts{suffix}")) for suffix in suffixes]
    print_table("`suggest` for 6,000 acts, seconds", suffixes, [[f"{timing.seconds:.1f}" for timing in timings]])


def cores(bench: Bench) -> None:
    samples = sorted(file for kind in ("html", "pdf") for file in (bench.shared / "documents" / kind).iterdir())
    samples = [file for file in samples if "scan" not in file.name]
    rows = []
    for copies, jobs in ((10, 1), (10, None), (30, None)):
        folder = bench.work / "folder"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for copy in range(copies):
            for file in samples:
                (folder / f"{copy}-{file.name}").symlink_to(file)
        timing = timed(bench.lexrubric("read", folder, *(["--jobs", jobs] if jobs else [])))
        seconds = (f"{timing.seconds:.1f}", f"{timing.cpu_seconds:.1f}")
        rows.append((copies * len(samples), jobs or "all", *seconds, f"{timing.megabytes:.0f}"))
    print_table("A folder of HTML and PDF", ["files", "cores", "seconds", "CPU seconds", "largest process, MB"], rows)
