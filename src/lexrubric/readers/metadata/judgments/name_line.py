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
    r"(?: (?:father|mother|husband|wife))?"
)
ROLES = rf"{_ONE_ROLE}(?:(?: ?[/,&-] ?| and ){_ONE_ROLE}){{0,4}}"

_ROLE_IN_BRACKETS = rf"(?i) ?\({ROLES}\)"  # compiled only when a text needs it
_VERSUS_IN_LINE = re.compile(
    r" (?<=\S )(?:[-–] ?)?(?:v|vs|Vs|VS|versus|Versus|VERSUS|c(?=\. [A-Z])|(?<=[A-Z]{3} )V(?=\.? [A-Z]{3}[^,]*$)|"
    r"(?<=\bR )V)\.?(?: ?[-–] ?| )(?=\S)"
)
_NAME_LABEL = re.compile(r"(?i)^(?:(?:medium )?(?:neutral )?citation|case (?:name|title)|indexed as|re)\s?: ?")
_AFTER_NAME = re.compile(
    r",? ?(?:[\[(]\d{4}[\])](?! (?i:pte|pty|ltd|limited|inc|plc|llp)\b) ?\d* ?[A-Z]|"  # not "Hive (1994) Ltd"
    r"\d{4} [A-Z]{2,6} \d|\(\d+/\d+\)|on \d\d? \w+,? \d{4}$).*"
)
_MATTER = re.compile(r"(?i)(?:in the matter of|in re|re)\b[.:]? (?P<name>\S.*)")
_CHILD = re.compile(
    r"[A-Z][A-Z-]{0,4}(?:(?:,| and| &) [A-Z]{1,3}){0,3} \((?i:(?:an? )?(?:child|minor|infant)|[\w ]+: ).*\)$"
)
_BENCH_FOLLOWS = re.compile(r"(?:^| )before(?: ?:?$|[A-Z ])|^From the ")
_JUDGE_SPEAKS = re.compile(r"[a-z] (?:[CS]?J|JA|JAD|JCA?|IJ|LJ)(?: \(.*\))?:$")
_MOST_NAME_LINES = 9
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
        if line.endswith(".") and re.search(r"\d,? [a-z]+ [a-z]", line):  # a sentence that cites a case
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


def name_above_bench(lines: list[str]) -> str | None:
    """The UK's highest courts put the name, with each side's role, between "JUDGMENT" and "before"."""
    start = lines.index("JUDGMENT") + 1 if "JUDGMENT" in lines else len(lines)
    name = ""
    for line in lines[start : start + _MOST_NAME_LINES]:
        part, *bench = _BENCH_FOLLOWS.split(line, maxsplit=1)
        if part not in name or part == "v":  # text taken from markup repeats the parties
            name = f"{name} {part}".strip()
        if bench:
            plain = re.sub(r" v(?=[A-Z])", " v ", re.sub(_ROLE_IN_BRACKETS, "", name))
            return plain if 0 < len(plain) <= LONGEST_NAME_LINE else None
    return None


def name_above_date_and_judge(lines: list[str]) -> str | None:
    """Some reports open with the name, the date and "Ash J:". The name may then be any, such as that of a ship."""
    if len(lines) < FIRST_LINES or not (lines[1][0].isdigit() and _JUDGE_SPEAKS.search(lines[2][:LONGEST_NAME_LINE])):
        return None
    return lines[0] if len(lines[0]) <= LONGEST_NAME_LINE and lines[0][0].isupper() else None


def is_name(side: str) -> bool:
    """Most of its words have a capital, and it starts with one."""
    words = re.findall(r"[^\W\d_][\w’'/.-]{3,}", re.sub(r"\([^()]*\)?|\band (?:an)?other.*", "", side))
    has_start = not side[0].islower() or bool(re.match(r"(?:de|van|von|al|d)\b", side))
    return has_start and ":" not in side and sum(map(str.islower, words)) <= max(1, len(words) // 3)


def matter_named(lines: list[str]) -> str | None:
    """A case with no opposing parties, such as "Re B (A Child)". "In the matter of" an Act names no case."""
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if line.rstrip(" :").lower() == "in the matter of":
            line = f"{line.rstrip(' :')} {below}"
        name = _AFTER_NAME.sub("", line.removeprefix("AND "))
        if _CHILD.match(name):
            return name
        if (matter := _MATTER.match(name)) and len(name) < LONGEST_NAME_LINE and not any(kinds_in(matter["name"])):
            return name
    return None
