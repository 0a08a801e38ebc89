"""Titles, dates and cover facts: how often they are right, and what they cost in a batch."""

import json
import re
import time
from collections import Counter
from datetime import datetime

from benchmarks.annif import records
from benchmarks.harness import Bench, print_table
from lexrubric.document import Document
from lexrubric.readers import read_bytes
from lexrubric.readers.metadata.completion import completed

# Each corpus prints a judgment's date in one fixed place, which gives the right answer independently.
PRINTED_DATES = {
    "aila/cases": (r"\A(?:.*\n){2}(\d\d? \w+ \d{4})$", "%d %B %Y"),
    "irled/prior-cases": (r"^(\d\d/\d\d/\d{4}) ", "%d/%m/%Y"),
    "singapore/test.en": (r"\A.*\n(\d\d? \w+ \d{4})", "%d %B %Y"),
    "cjeu/test": (r"\A.*\n(\d\d?\s\w+\s\d{4})", "%d %B %Y"),
}


def run(bench: Bench) -> None:
    print_table("Judgments of UK courts, as DOCX", ("fact", "right", "wrong", "none"), uk_judgments(bench))
    rows = [dated_corpus(bench, corpus, *printed) for corpus, printed in PRINTED_DATES.items()]
    rows.append(national_laws(bench))
    print_table("Dates in corpora", ("corpus", "records", "right", "wrong", "none", "CPU µs a record"), rows)


def uk_judgments(bench: Bench) -> list[list[object]]:
    folder = bench.shared / "documents"
    verdicts = {fact: Counter() for fact in ("date", "citation", "name")}
    for line in (folder / "judgments.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        read = read_bytes((folder / "judgments" / case["id"]).read_bytes(), case["id"])
        sides = [re.split(r" [(–]", side)[0] for side in case["name"].split(" v ")]
        verdicts["date"][verdict(read.date, read.date == case["date"])] += 1
        verdicts["citation"][verdict(read.citation, read.citation == case["citation"])] += 1
        verdicts["name"][verdict(read.title, all(side in read.title for side in sides))] += 1
    return [[fact, *counts(found)] for fact, found in verdicts.items()]


def dated_corpus(bench: Bench, corpus: str, pattern: str, layout: str) -> list[object]:
    texts, dates = [], []
    for record in records(bench.data(corpus)):
        if printed := re.search(pattern, record["text"][:600], re.MULTILINE):
            texts.append(record["text"])
            dates.append(datetime.strptime(printed[1], layout).date().isoformat())
    return dates_row(corpus, [Document(text) for text in texts], dates)


def national_laws(bench: Bench) -> list[object]:
    """The records give only the year, so a date counts as right if it falls in that year."""
    laws = [law for law in records(bench.data("national/test")) if law["year"]]
    documents = [Document(f"{law['title']}\n{law['text']}") for law in laws]
    return dates_row("national/test", documents, [str(law["year"]) for law in laws])


def dates_row(corpus: str, documents: list[Document], expected: list[str]) -> list[object]:
    completed(documents[0])  # the patterns are compiled before the clock starts
    started = time.process_time()
    dates = [completed(document).date or "" for document in documents]
    microseconds = (time.process_time() - started) / len(documents) * 1e6
    found = Counter(verdict(date, date.startswith(right)) for date, right in zip(dates, expected, strict=True))
    return [f"`{corpus}`", len(documents), *counts(found), round(microseconds)]


def verdict(answer: str | None, is_right: bool) -> str:
    return "none" if not answer else "right" if is_right else "wrong"


def counts(verdicts: Counter) -> list[int]:
    return [verdicts["right"], verdicts["wrong"], verdicts["none"]]
