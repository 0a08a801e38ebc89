"""The name of a case where one line gives it whole: "A v B", or "Re C"."""

import re
from collections.abc import Iterator

from lexrubric.readers.metadata.act_kinds import kinds_in

FIRST_LINES = 3  # in which "A v B" shows a judgment, with no court or citation to confirm it
LONGEST_NAME_LINE = 320

FIRST_ROLES = "claimant|appellant|applicant|petitioner|plaintiff|pursuer|complainant|prosecutor|reclaimer"
SECOND_ROLES = "defendant|respondent|defender|appellee|accused"
_ONE_ROLE = (
    r"(?:(?:first|second|third|fourth|fifth|\d+ ?(?:st|nd|rd|th)|part 20|proposed|intended|cross|and|to|&)[ -]+){0,4}"
    rf"(?:{FIRST_ROLES}|{SECOND_ROLES}|interven[eo]r|(?:interested|third|notice) part(?:y|ie))(?:s|\(s\))?"
)
ROLES = rf"{_ONE_ROLE}(?:(?: ?[/,&-] ?| and ){_ONE_ROLE}){{0,4}}"

_ROLE_IN_BRACKETS = rf"(?i) ?\({ROLES}\)"  # compiled only when a text needs it
_VERSUS_IN_LINE = re.compile(
    r"(?<=\S) (?:[-–] ?)?(?:v|vs|Vs|VS|versus|Versus|VERSUS|c(?=\. [A-Z])|(?<=[A-Z]{3} )V(?=\.? [A-Z]{3}[^,]*$)|"
    r"(?<=\bR )V)\.?(?: ?[-–] ?| )(?=\S)"
)
_NAME_LABEL = re.compile(r"(?i)^(?:(?:medium )?(?:neutral )?citation|case (?:name|title)|indexed as|re)\s?: ?")
_AFTER_NAME = re.compile(r",? ?(?:[\[(]\d{4}[\])] ?\d* ?[A-Z]|\d{4} [A-Z]{2,6} \d|\(\d+/\d+\)|on \d\d? \w+,? \d{4}$).*")
_MATTER = re.compile(r"(?i)(?:in the matter of|in re|re)\b[.:]? (?P<name>\S.*)")
_JUDGES = re.compile(r"\(C?J\)|,? (?:C\.?)?JJ?\.?$")


def names_parties(title: str) -> bool:
    return bool(_MATTER.match(title) or any(names_on_one_line([title])))


def names_on_one_line(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each "A v B", and whether it is the name by which the court wants the case cited."""
    for at, line in enumerate(lines):
        if re.match(r"(?i)(?:cases?|authorities) (?:cited|referred)|on appeal from:$|citator", line):
            return
        if len(line) > LONGEST_NAME_LINE or not _VERSUS_IN_LINE.search(line):
            continue
        if re.search(r"(?i)appeal from|^\d{1,2} |^sygn", line) or _JUDGES.search(line):  # a footnote, or an initial
            continue
        name = re.sub(_ROLE_IN_BRACKETS, "", _AFTER_NAME.sub("", unlabelled := _NAME_LABEL.sub("", line))).strip(" ,")
        sides = _VERSUS_IN_LINE.split(name, maxsplit=1)
        if len(sides) == 2 and all(map(is_name, sides)) and not re.fullmatch(rf"(?i){ROLES},?", sides[0]):
            is_cited = (
                at < FIRST_LINES
                or unlabelled != line
                or bool(_AFTER_NAME.search(line) or re.search(_ROLE_IN_BRACKETS, line))
            )
            yield re.sub(r" ?[-–] ?[vV]s? ?[-–] ?", " v ", name), is_cited


def is_name(side: str) -> bool:
    """Most of its words have a capital, and it starts with one."""
    words = re.findall(r"[^\W\d_][\w’'/.-]{3,}", re.sub(r"\([^()]*\)?|\band (?:an)?other.*", "", side))
    has_start = not side[0].islower() or bool(re.match(r"(?:de|van|von|al|d)\b", side))
    return has_start and ":" not in side and sum(map(str.islower, words)) <= max(1, len(words) // 3)


def matter_named(lines: list[str]) -> str | None:
    """A case with no opposing parties, such as "Re B (A Child)". "In the matter of" an Act names no case."""
    for line in lines:
        name = _AFTER_NAME.sub("", line.removeprefix("AND "))
        if (matter := _MATTER.match(name)) and len(name) < LONGEST_NAME_LINE and not any(kinds_in(matter["name"])):
            return name
    return None
