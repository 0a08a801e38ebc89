"""Reading the lines of a glossary. `data/README.md` describes their syntax."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lexrubric.phrases.proposals import Kind

_LEVELS = {"-": Kind.HEADING, ">": Kind.HEADING, "*": Kind.FORMULA, "=": Kind.SUBJECT, "==": Kind.SUBJECT}

# What one cue counts for.
WEAK, _WORD, _PHRASE, _STRONG = 0.15, 0.5, 1.0, 2.0
_LONG_WORD = 13  # letters: a compound says as much as a phrase


class Cue(NamedTuple):
    wording: str
    weight: float


class Entry(NamedTuple):
    """One way to write a heading or a term."""

    wording: str
    level: int
    line: int  # the entries of one line are alternatives
    section: int
    systems: list[str]  # whose reporters write it so, or with a "-" never do; with none of the first kind, all others
    vague: bool  # it means little away from its subject


@dataclass
class Source:
    """A section is a subject with the lines under it."""

    entries: list[Entry] = field(default_factory=list)
    line_cues: list[list[Cue]] = field(default_factory=list)
    section_cues: list[list[Cue]] = field(default_factory=list)
    section_areas: list[str] = field(default_factory=list)  # empty for a subject that any area may have
    whole_areas: list[bool] = field(default_factory=list)  # the subject is a heading for all of its area
    systems: dict[str, list[Cue]] = field(default_factory=dict)
    in_capitals: list[str] = field(default_factory=list)  # the systems whose reports print subjects so
    labels: dict[str, str] = field(default_factory=dict)  # of areas


def parse(text: str) -> Source:
    source, area = Source(), ""
    for line in text.splitlines():
        sign, _, rest = line.partition(" ")
        if not sign or sign == "#":
            continue
        if sign[0] == "@":
            source.systems[sign[1:-1]] = _cues(rest)
        elif sign[0] == "[":
            area = sign[1:-1]
            if rest:
                source.labels[area] = rest
            _open_section(source, area)
        elif sign == "^":
            source.in_capitals += rest.split()
        elif sign == "~":
            source.section_cues[-1] += _cues(rest)
        elif sign == "+":
            for term in rest.split(";"):
                source.section_cues[-1] += _add_line(source, Kind.TERM, term, "")
        elif sign in _LEVELS:
            if _LEVELS[sign] == Kind.SUBJECT:
                _open_section(source, area, whole_area=sign == "==")
            wordings, _, triggers = rest.partition(": ")
            cues = _add_line(source, _LEVELS[sign], wordings, triggers)
            source.section_cues[-1] += cues if sign not in "*>" else []
        else:
            raise ValueError(f"a line of its glossary starts with {sign!r}")
    return source


def _open_section(source: Source, area: str, *, whole_area: bool = False) -> None:
    source.whole_areas.append(whole_area)
    source.section_cues.append([])
    source.section_areas.append(area)


def _add_line(source: Source, level: int, wordings: str, triggers: str) -> list[Cue]:
    cues, line, section = _cues(triggers), len(source.line_cues), len(source.section_cues) - 1
    for alternative in wordings.split("|"):
        wording, *systems = alternative.strip().split(" @")
        cue = _cue(wording)
        cues.append(cue)
        source.entries.append(Entry(cue.wording, level, line, section, systems, cue.weight == WEAK))
    source.line_cues.append(cues)
    return cues


def _cues(listed: str) -> list[Cue]:
    return [_cue(item.strip()) for item in listed.split(";") if item]


def _cue(item: str) -> Cue:
    if item[-1] in "?!":
        return Cue(item[:-1], WEAK if item[-1] == "?" else _STRONG)
    return Cue(item, _PHRASE if " " in item or len(item) >= _LONG_WORD else _WORD)
