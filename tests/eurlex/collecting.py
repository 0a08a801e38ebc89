"""Shorthand for collecting from the local server."""

from eurlex.server import Work
from support import json_lines

from lexrubric.api.collecting import collect


def acts(count, **fields):
    return [Work(f"32020R{n:04}", **{"date": f"2020-{n % 12 + 1:02}-{n % 28 + 1:02}"} | fields) for n in range(count)]


def gather(cellar, folder, **options):
    selection = {} if "celex" in options else {"years": [2020]}
    return collect(folder, endpoint=cellar.url, **{"rate": 1e6} | selection | options)


def records(folder, lang="en"):
    return json_lines((folder / f"{lang}.jsonl").read_text(encoding="utf-8"))


def ids(folder, lang="en"):
    return sorted(record["id"] for record in records(folder, lang))
