"""Precedents on IRLeD: quality and speed beside bm25s; with --slow, also tantivy and ten times the collection."""

import json
import lzma
import math
import shutil
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple
from pathlib import Path
from statistics import median

from benchmarks.harness import Bench, print_table, timed
from lexrubric.api.catchphrases import catchphrases_all
from lexrubric.api.precedents import open_index, similar, similar_task
from lexrubric.api.reading import read_all
from lexrubric.precedents.query import WINDOW
from lexrubric.precedents.terms import FUNCTION_WORDS

MARKER = "[?CITATION?]"


def run(bench: Bench) -> None:
    work, cases, queries = prepare(bench)
    beside_peers(bench, work, cases, queries)
    with_models(bench, work, cases, queries)
    if bench.slow:
        catchphrases_in_the_ranking(bench, work, cases, queries)
        at_ten_times(bench, work, cases, queries)


def prepare(bench: Bench) -> tuple[Path, Path, Path]:
    """Plain files, without the citation markers or the six cases that have no text."""
    work = bench.work / "precedents"
    work.mkdir(parents=True, exist_ok=True)
    for name in ("prior-cases", "current-cases"):
        with lzma.open(bench.data(f"irled/{name}"), "rt", encoding="utf-8") as lines:
            records = (record for record in map(json.loads, lines) if record["text"])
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


def catchphrases_in_the_ranking(bench: Bench, work: Path, cases: Path, queries: Path) -> None:
    """Re-rank the best 200 by adding the cosine of the two catchphrase lists, weighted by rarity."""
    lists = {
        result.document.id: {found.phrase.lower() for found in result.catchphrases}
        for result in catchphrases_all([cases, queries], limit=20)
        if hasattr(result, "catchphrases")
    }
    frequencies = Counter(phrase for phrases in lists.values() for phrase in phrases)

    def weight(phrases: Iterable[str]) -> float:
        return sum(math.log(len(lists) / frequencies[phrase]) ** 2 for phrase in phrases)

    def cosine(one: str, other: str) -> float:
        ours, theirs = lists.get(one, set()), lists.get(other, set())
        return weight(ours & theirs) / math.sqrt(weight(ours) * weight(theirs)) if ours & theirs else 0

    results = similar_task(work / "text", limit=200, explain=False)(list(read_all(queries)))
    found = {result.document.id: result.matches for result in results}
    rows = []
    for share in (0, 0.05, 0.1, 0.2, 0.5):
        records = []
        for id, matches in found.items():
            ranked = sorted((-match.score - share * cosine(id, match.id), match.id) for match in matches)
            records.append({"id": id, "matches": [{"id": match} for _, match in ranked]})
        rows.append((str(share), *quality(bench, queries, write(work / "matches.jsonl", records))))
    print_table("Catchphrases in the ranking", ("their weight", "MAP", "P@10", "R@100"), rows)


def at_ten_times(bench: Bench, work: Path, cases: Path, queries: Path) -> None:
    """The copies share their words, which makes a query's postings ten times as long: its worst case."""
    records = [json.loads(line) for line in cases.read_bytes().splitlines()]
    rows = []
    for copies in (1, 10):
        corpus = write(work / "copies.jsonl", (r | {"id": f"{r['id']}-{n}"} for n in range(copies) for r in records))
        folder = emptied(work / "copies")
        built = timed(bench.lexrubric("index", corpus, "-o", folder, "--text-only"))
        disk = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        started = time.perf_counter()
        open_index(folder)
        opening = time.perf_counter() - started
        row = (len(records) * copies, *astuple(built), disk, opening)
        rows.append((*row, *answer(folder, queries)))
        corpus.unlink()
    emptied(work / "copies")
    header = ("cases", "index, s", "CPU s", "memory, MB", "disk, MB", "open, s", "median query, s", "slowest query, s")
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
