"""Precedents: from facts, across languages, and from whole judgments beside bm25s; with --slow, 20,000 cases too."""

import json
import lzma
import re
import shutil
import time
from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path
from statistics import mean, median

from benchmarks.harness import Bench, print_table, timed
from lexrubric import Document, open_index, read_all, similar
from lexrubric.precedents.query import WINDOW
from lexrubric.text.analyzer import Analyzer

MARKER = "[?CITATION?]"
QUERIES = Path(__file__).parent / "queries"  # model-written; no setting was chosen on them
FUNCTION_WORDS = Analyzer.current().rules("en").function_words


def run(bench: Bench) -> None:
    work, cases, queries = prepare(bench)
    from_facts(bench, work)
    beside_peers(bench, work, cases, queries)
    with_models(bench, work, cases, queries)
    if bench.slow:
        at_ten_times(bench, work, cases, queries)


def from_facts(bench: Bench, work: Path) -> None:
    swiss = records_of(bench, "switzerland/queries.de")
    english = {act["id"] for act in records_of(bench, "test/recent.en")}
    titles = [
        {"id": f"title-{number}", "lang": "fr", "text": re.sub(r"\S*\d\S*", "", act["title"]), "cites": [act["id"]]}
        for number, act in enumerate(records_of(bench, "test/recent.fr"))
        if act["id"] in english and act["title"]
    ]
    trials = [
        ("AILA's test queries", "aila/cases", records_of(bench, "aila/test-queries")),
        ("Swiss facts, all", "switzerland/cases.de", swiss),
        ("Swiss facts, the half not tuned on", "switzerland/cases.de", swiss[1::2]),
        ("French titles, English acts", "test/recent.en", titles),
    ]
    folders = {name: emptied(work / name.partition("/")[0]) for _, name, _ in trials}
    for name, folder in folders.items():
        timed(bench.lexrubric("index", bench.data(name), "-o", folder, "--text-only"))
    rows, output = [], work / "matches.jsonl"
    for name, collection, records in trials:
        queries, folder = write(work / "queries.jsonl", records), folders[collection]
        timed(bench.lexrubric("similar", queries, "--in", folder, "--limit", 100, "-o", output))
        rows.append((name, len(records), *quality(bench, queries, output), answered(folder, read_all(queries))))
    print_table("Precedents from facts", ("", "queries", "MAP", "P@10", "R@100", "answered by default"), rows)
    standing_out(bench, folders["aila/cases"])


def standing_out(bench: Bench, folder: Path) -> None:
    def lines(name: str) -> list[Document]:
        return [Document(line) for line in (QUERIES / f"{name}.txt").read_text(encoding="utf-8").splitlines()]

    acts = [Document(act["text"], act["title"]) for act in records_of(bench, "eurlex57k/test.en")]  # oldest first
    kinds = {
        "legal problems in plain words": lines("on-subject"),
        "everyday sentences": lines("off-subject"),
        "EU acts, every tenth of EURLEX57K's test set": acts[::10],
        "its oldest EU acts, of 1961-1976": acts[:100],
    }
    rows = [(kind, len(queries), answered(folder, queries)) for kind, queries in kinds.items()]
    print_table("Queries that get a match among AILA's cases", ("", "queries", "answered by default"), rows)


def answered(folder: Path, queries: Iterable[Document]) -> float:
    index = open_index(folder)
    return mean(float(bool(similar(query, index, explain=False))) for query in queries)


def records_of(bench: Bench, name: str) -> list[dict]:
    with lzma.open(bench.data(name), "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def prepare(bench: Bench) -> tuple[Path, Path, Path]:
    """Plain files, without the citation markers or the six cases that have no text."""
    work = bench.work / "precedents"
    work.mkdir(parents=True, exist_ok=True)
    for name in ("prior-cases", "current-cases"):
        records = (record for record in records_of(bench, f"irled/{name}") if record["text"])
        write(work / f"{name}.jsonl", (r | {"text": r["text"].replace(MARKER, "")} for r in records))
    return work, work / "prior-cases.jsonl", work / "current-cases.jsonl"


def beside_peers(bench: Bench, work: Path, cases: Path, queries: Path) -> None:
    output, folder = work / "matches.jsonl", work / "text"
    timed(bench.lexrubric("index", queries, "-o", emptied(folder), "--text-only"))  # compiles the kernels
    built = timed(bench.lexrubric("index", cases, "-o", emptied(folder), "--text-only"))
    timed(bench.lexrubric("similar", queries, "--in", folder, "--limit", 100, "-o", output))
    rows = [("lexrubric", *quality(bench, queries, output), *astuple(built), *answer(folder, queries))]
    peers = {"bm25s": (0, WINDOW)} | ({"tantivy": (WINDOW,)} if bench.slow else {})  # window 0 is the whole text
    for library, windows in peers.items():
        folder = emptied(work / library)
        built = timed(bench.peer("search_libraries.py", library, "index", FUNCTION_WORDS, cases, folder))
        for window in windows:
            timed(bench.peer("search_libraries.py", library, "search", FUNCTION_WORDS, queries, folder, output, window))
            seconds = [json.loads(line)["seconds"] for line in output.read_text(encoding="utf-8").splitlines()]
            name, scores = f"{library}, {'by window' if window else 'whole text'}", quality(bench, queries, output)
            rows.append((name, *scores, *astuple(built), median(seconds), max(seconds)))
    header = ("", "MAP", "P@10", "R@100", "index, s", "CPU s", "memory, MB", "median query, s", "slowest query, s")
    print_table("Precedents: 90 judgments against 1,994 prior cases", header, rows)


def with_models(bench: Bench, work: Path, cases: Path, queries: Path) -> None:
    commands = {
        "index --text-only": ("index", cases, "-o", emptied(work / "text"), "--text-only"),
        "catchphrases": ("catchphrases", cases),
        "suggest": ("suggest", cases),
        "index": ("index", cases, "-o", emptied(work / "full")),
    }
    timed(bench.lexrubric("index", queries, "-o", emptied(work / "warm")))  # compiles the models' kernels
    timings = {name: timed(bench.lexrubric(*arguments)) for name, arguments in commands.items()}
    rows = [(name, timing.seconds, timing.cpu_seconds) for name, timing in timings.items()]
    print_table("What catchphrases and concepts add", ("command", "seconds", "CPU seconds"), rows)
    print_table("A query with shared catchphrases", ("median, s", "slowest, s"), [answer(work / "full", queries)])


def at_ten_times(bench: Bench, work: Path, cases: Path, queries: Path) -> None:
    """The copies share their words, which makes a query's postings ten times as long: its worst case."""
    records = [json.loads(line) for line in cases.read_bytes().splitlines()]
    rows, facts = [], bench.data("aila/test-queries")
    for copies in (1, 10):
        corpus = write(work / "copies.jsonl", (r | {"id": f"{r['id']}-{n}"} for n in range(copies) for r in records))
        folder = emptied(work / "copies")
        built = timed(bench.lexrubric("index", corpus, "-o", folder, "--text-only"))
        disk = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        started = time.perf_counter()
        open_index(folder)
        opening = time.perf_counter() - started
        row = (len(records) * copies, *astuple(built), disk, opening)
        rows.append((*row, *answer(folder, queries), *answer(folder, facts)))
        corpus.unlink()
    emptied(work / "copies")
    header = ("cases", "index, s", "CPU s", "memory, MB", "disk, MB", "open, s")
    header += ("judgment, median s", "slowest s", "facts, median s", "slowest s")
    print_table("Ten times the collection", header, rows)


def answer(folder: Path, queries: Path) -> tuple[float, float]:
    """The median and the longest time to give ten matches with their reasons, once the index is open."""
    index, documents, seconds = open_index(folder), list(read_all(queries)), []
    similar(documents[0], index)
    for document in documents:
        started = time.perf_counter()
        similar(document, index)
        seconds.append(time.perf_counter() - started)
    return median(seconds), max(seconds)


def quality(bench: Bench, gold: Path, output: Path) -> list[float]:
    scores = bench.score(gold, output)
    return [scores[name] for name in ("map", "p@10", "r@100")]


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def write(path: Path, records: Iterable[dict]) -> Path:
    with path.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in records)
    return path
