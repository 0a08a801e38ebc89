"""From a client's words to a court's: a company that "could not pay its bills" is "insolvent"."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_SENTENCE_END = re.compile(r"(?<=\w{3})[.?!]\s|\n")
_MOST_SENTENCES = 8  # a longer statement is a lawyer's, or has its subject's terms anyway


class _Rule(NamedTuple):
    groups: list[list[str]]  # each wording starts with a space, and ends with one unless any ending may follow
    terms: list[str]


def legal_terms(text: str, lang: str) -> list[str]:
    """What courts call the problems that a short text tells of. Languages without a file of rules give none."""
    sentences = [f" {_plain(sentence)} " for sentence in _SENTENCE_END.split(text.strip(), _MOST_SENTENCES)]
    if len(sentences) > _MOST_SENTENCES:
        return []
    # A story often takes two sentences to say who did what.
    stretches = [one + other for one, other in zip(sentences, [*sentences[1:], ""], strict=True)]
    return [term for rule in _rules(lang) if any(_fits(rule, stretch) for stretch in stretches) for term in rule.terms]


def _fits(rule: _Rule, stretch: str) -> bool:
    return all(any(wording in stretch for wording in group) for group in rule.groups)


@cache
def _rules(lang: str) -> list[_Rule]:
    file = Path(__file__).with_name(f"{lang}.txt")
    lists: dict[str, list[str]] = {}

    def wordings(group: str) -> list[str]:
        items = map(str.strip, group.split(","))
        return [wording for item in items for wording in (lists[item] if item[0] == "$" else [_wording(item)])]

    rules = []
    for line in file.read_text("utf-8").splitlines() if file.is_file() else ():
        if named := re.fullmatch(r"(\$\S+): (.*)", line):
            lists[named[1]] = wordings(named[2])
        elif line and not line.startswith("#"):
            told, terms = line.split(" = ")
            rules.append(_Rule(list(map(wordings, told.split(" + "))), terms.split("; ")))
    return rules


def _wording(written: str) -> str:
    return f" {_plain(written)}{'' if written.endswith('*') else ' '}"


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
