"""A judgment's own neutral citation or ECLI, as opposed to that of the decision under appeal."""

import re

from lexrubric.readers.metadata.judgments.court import court_of_citation
from lexrubric.readers.metadata.judgments.cover import Cover, is_prose

_MOST_AROUND = 45  # characters beside a citation that has no label, unless they name the case
_LONGEST_LINE = 300
_NAME_LINES = 6  # at the top, where a report gives the case's name and then its citation

_LABEL = re.compile(r"(?i)\b(?:neutral\s*cit\w*|NCN|citation|cite as|référence neutre)")
_OF_ANOTHER = re.compile(
    r"(?i)appeal(?:ed)? (?:from|against)|under (?:appeal|review)|cases? (?:cited|referred)|\bfrom:|lower court|"
    r"\bbelow\b|first instance|citator|previous|\bsee\b"
)
_RUNS_ON = re.compile(r"[,;]? [a-z]+,? [a-z]")
_WORTH_READING = re.compile(r"ECLI:|\d{4}\s?[\])}]?\s?[A-Z]{2}")
# A court's code starts with that of its country, state or province. A series of reports, such as "AC", does not.
_NEUTRAL = re.compile(
    r"ECLI:|\[\d{4}\] (?:(?:EW|UK|NI|IE|NZ|SG|ZA|HK|IN|NSW|ACT|Scot)[A-Za-z]*|(?:CS|HCJ|SAC|EAT|CAT|JRC|JCA|HCA|FCA|"
    r"FC|Fam|Fed|AAT|ART|FWC|V[SC]|Q[SCD]|WA[SCD]|SA[SCDE]|TAS|NT[SC])[A-Za-z]*)(?<!LR)(?<!CSR) (?:[A-Z]\w+ )?[A-Z]?\d|"
    r"\[\d{4}\] (?:SC [A-Z]{3,4}|SAC \(\w+\)) \d|"  # the sheriffs of Scotland
    r"\d{4} (?:SCC|CSC|FCA?|CAF|TCC|INSC|(?:AB|BC|MB|NB|NL|NS|NT|NU|ON|PE|QC|SK|YK)[A-Z]{2,4}) \d+$"
)
_DIVISIONS = "Admin Admlty Ch Civ Comm Costs Crim Fam IPEC KB Mercantile Pat QB SCCO TCC AAC IAC LC TC GRC".split()
_SPELLED = {division.lower(): division for division in _DIVISIONS} | {"qbd": "QB", "kbd": "KB", "chd": "Ch"}
_DIVISION = "|".join(sorted(_SPELLED, key=len, reverse=True))


def own_citation(cover: Cover, court: str | None) -> str | None:
    for at, line in enumerate(cover.top):
        if not _WORTH_READING.search(line, 0, _LONGEST_LINE):
            continue
        of_another = any(_OF_ANOTHER.search(earlier) and not is_prose(earlier) for earlier in cover.top[: at + 1])
        above = cover.top[at - 1] if at else ""
        is_labelled = bool(_LABEL.search(line[:60]) or (len(above) < 40 and _LABEL.search(above)))
        is_own = (is_labelled and "On appeal from:" not in cover.top[:at]) or _is_of_appeal_court(line, court)
        if of_another and (not is_own or _OF_ANOTHER.search(line[:40])):
            continue
        line = _as_it_should_be_printed(line[:_LONGEST_LINE])
        for start, end in _citations(line):
            stands_alone = start <= _MOST_AROUND and (start == 0 or len(line) - end <= _MOST_AROUND)
            follows_name = at < _NAME_LINES and not line[0].isdigit() and (end == len(line) or " v" in line[:start])
            is_heading = (stands_alone or follows_name) and not _is_in_sentence(line, start, end)
            if _NEUTRAL.match(line[start:end]) and (is_labelled or is_heading):
                return line[start:end]
    return None


def _is_in_sentence(line: str, start: int, end: int) -> bool:
    return line[0].islower() or (start > 0 and line.endswith(".")) or bool(_RUNS_ON.match(line, end))


def _is_of_appeal_court(line: str, court: str | None) -> bool:
    """These hear no appeals from themselves, so a citation of theirs on a line of its own is not of the court below."""
    name = next((name for name in ("Court of Appeal", "Upper Tribunal") if name in (court or "")), None)
    return bool(name and len(line) < _MOST_AROUND and name in (court_of_citation(line) or ""))


def _citations(line: str) -> list[tuple[int, int]]:
    from lexrubric.citations.cases import case_citations  # its patterns take a while to compile

    return list(case_citations(line))


def _as_it_should_be_printed(line: str) -> str:
    """Covers are typed by hand: "[2023]EWHC 00579 KB" stands for "[2023] EWHC 579 (KB)"."""
    line = re.sub(r"[\[({] ?(\d{4}) ?[\])}] ?(?=(?:EW|UK)[A-Z])|\[(\d{4})\](?=[A-Z])", r"[\1\2] ", line)
    line = re.sub(r"(?<![\[\d])(\d{4})\]? (?=(?:EW|UK)[A-Z])", r"[\1] ", line)
    line = re.sub(r"(?i)EWCA ?\(?(civ|crim)\b\.?\)? ?", lambda found: f"EWCA {found[1].capitalize()} ", line)
    line = re.sub(
        r"(?i)(EWCA) (\d+) \(?(civ|crim)\b\)?", lambda found: f"EWCA {found[3].capitalize()} {found[2]}", line
    )
    line = re.sub(rf"(?i)(EWHC) \(?({_DIVISION})\)? (\d+)", r"\1 \3 (\2)", line)
    line = re.sub(r"(\] [A-Z][A-Za-z]+(?: Civ| Crim)?) ?0*(?=[1-9])", r"\1 ", line)
    return re.sub(
        rf"(?i)((?:EWHC|UKUT|UKFTT) \d+) ?[(\[]? ?({_DIVISION})\b\.? ?[)\]]?",
        lambda found: f"{found[1]} ({_SPELLED[found[2].lower()]}) ",
        line,
    ).rstrip()
