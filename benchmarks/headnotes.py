"""The authorities in a headnote, against the reporters' catchwords and against plain patterns for citations."""

import re

from benchmarks.harness import Bench, print_table
from lexrubric import Document, read_all
from lexrubric.citations.cases import find_cases
from lexrubric.citations.legislation import find_legislation

# The forms that cannot be mistaken. They are independent of lexrubric's grammars, and find no case by name alone.
_CITATIONS = {
    "singapore/test.en": r"\[\d{4}\] (?:\d )?[A-Z][A-Za-z]*[A-Z](?:\(R\))? \d+",
    "irled/test": r"\(\d{4}\) \d+ SC[CR] \d+|AIR \d{4} SC \d+",
    "cjeu/test": r"EU:[CT]:\d{4}:\d+",
    "switzerland/test.de": r"BGE \d+ [IV]+ \d+",
    "switzerland/test.fr": r"ATF \d+ [IV]+ \d+",
}
_ACT = re.compile(r"(?:[A-Z][\w'’]+ (?:of |and )?)+(?:Act|Code)\b|(?<=Directive )\d+/\d+|(?<=No )\d+/\d+")
_NO_NAME = re.compile(r"(?:amend\w+|public|uniform civil|series of|provisions of) (?:act|code)")
_PROVISION = re.compile(r"^(?:Sections?|Order|Rule|Under|Part|Schedule|Whether) (?:of )?")


def run(bench: Bench) -> None:
    rows = []
    for name, pattern in _CITATIONS.items():
        judgments = list(read_all(bench.data(name)))
        citations = [found for judgment in judgments for found in _citations_found(judgment, pattern)]
        acts = [found for judgment in judgments for found in _acts_found(judgment)]
        rows.append((name, len(citations), sum(citations) / len(citations), len(acts), _share(acts)))
    print_table("Authorities", ("", "citations", "found", "acts that the reporter names", "among the first five"), rows)


def _citations_found(judgment: Document, pattern: str) -> list[bool]:
    ours = {_numbers(citation) for case in find_cases(judgment) for citation in case.citations}
    printed = {_numbers(citation) for citation in re.findall(pattern, " ".join(judgment.text.split()))}
    own = {_numbers(name) for name in (judgment.id, judgment.citation or "")}
    return [citation in ours for citation in printed - own]


def _acts_found(judgment: Document) -> list[bool]:
    """Only acts that the judgment itself names: a reporter may add one that the court left unsaid."""
    named = {_PROVISION.sub("", act).casefold() for phrase in judgment.catchphrases for act in _ACT.findall(phrase)}
    ours = " | ".join(act.name for act in find_legislation(judgment)[:5]).casefold()
    text = " ".join(judgment.text.casefold().split())
    return [act in ours for act in named if act in text and not _NO_NAME.fullmatch(act)]


def _numbers(citation: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[1-9]\d*", citation))


def _share(found: list[bool]) -> float | str:
    return sum(found) / len(found) if found else ""
