"""Finding the title at the top of a text. No title is better than a wrong one."""

import re
from collections.abc import Sequence

from lexrubric.readers.act_kinds import folded, kinds_in

_HEAD = 3000  # characters searched
_MASTHEAD_LINES = 14
_LONGEST = 1200

# A line that starts so belongs to the body. Without case or accents.
_BODY_WORDS = (
    "article art artikel articolo articulo artigo artykuł artikla artikkel articolul clanek clanok clanak clen άρθρο "
    "αρθρο член section chapter chapitre kapitel hoofdstuk capitulo capo rozdział titre titulo titolo titol title part "
    "preamble preambule preambulo preambolo praambel preambul whereas having considering vu vus considerant gestutzt "
    "gelet gezien overwegende visto vista visti considerando εχοντασ contents inhalt indice sommaire inhoud "
    "this these that it we i if under pursuant by for after before be on in as an"
)
_BODY = frozenset(_BODY_WORDS.split())
_LINKS = frozenset(["on", "in", "as", "for", "by", "under", "pursuant", "after", "before", "an", "that"])
_PROSE_WORDS = (
    "is are was were shall must may has have had does should will applies lays provides requires est sont doit ont "
    "ist sind wird werden gilt hat wordt worden zijn heeft sono deve es son jest"
)
_PROSE = frozenset(_PROSE_WORDS.split())

_FIRST_WORD = re.compile(r"[^\W\d_]+")
_NUMBERED = re.compile(r"[(\[§]\s*\d{1,3}[.)\]\s]|\d{1,3}[.)]\s+[^\W\d_a-z]|\d{1,3}\s+[A-Z][a-z]+\s+[a-z]")
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_NUMBER_ALONE = re.compile(r"\(?\s*\d{2,4}/(?:C \d+/)?\d+[^()]{0,25}\)?$|\(?(?:OJ|JO|ABl|PB|GU|DO)\b")
_PARTIES = re.compile(r"(?:[A-Z(&][^\s]*\s|of\s|and\s|the\s){1,12}(?:v|vs|versus|V|VS|Vs)\.?\s[A-Z].{2,120}$")
_ASIDE = re.compile(
    r"\(\s*[^()]*\b(?:EEA|EEE|EWR|EER|SEE|EØS|EES|ETA|EMP|EEZ|EOG|EHP|EGT|EGP|ΕΟΧ|ЕИП|ŻEE|LEE)\b[^()]*\)\s*$"
)
# Where a title runs on into the preamble: "... (72/261/EEC) THE COMMISSION OF THE EUROPEAN COMMUNITIES,"
_AUTHOR = re.compile(r"(?<=[a-zà-ÿα-ωа-я\d).])\s*(?=(?:[A-ZÀ-ÞΑ-ΩА-Я]{1,20} ){2,14}[A-ZÀ-ÞΑ-ΩА-Я]{4,}\s*(?:[,—]|$))")


def find_title(text: str) -> str:
    """The title that heads a law or judgment, on one line, or "" if none does."""
    lines = _head_lines(text)
    for at, line in enumerate(lines[:_MASTHEAD_LINES]):
        if kind := _kind_named(line, first=at == 0):
            title = line if kind == "J" else _ASIDE.sub("", _continued(lines, at)).strip()
            if len(title) <= _LONGEST and (" " in title or len(title) > 14):
                return title
            return ""
        if len(line) < 200 and " v" in line.lower() and _PARTIES.match(line) and not _is_prose(line):
            return line
        if len(line) > 160 or _opens_body(line) or _is_prose(line) or (line.isupper() and line.endswith(",")):
            break
    return ""


def _head_lines(text: str) -> list[str]:
    """Blank lines are dropped: they come between the lines of a title as often as after it."""
    lines = text[:_HEAD].lstrip("\ufeff").splitlines()[:120]
    return [" ".join(words) for line in lines if (words := line.strip("#*=_ \t").split())][: _MASTHEAD_LINES + 12]


def _first_word(line: str) -> str:
    return folded(match[0]) if (match := _FIRST_WORD.match(line)) else ""


def _opens_body(line: str) -> bool:
    return _first_word(line) in _BODY or bool(_NUMBERED.match(line))


def _is_prose(line: str) -> bool:
    return not _PROSE.isdisjoint(line[:200].split()[:25])


def _kind_named(line: str, first: bool) -> str | None:
    """The kind of document that this line is the heading of."""
    kind, word = next(kinds_in(line[:120]), (None, None))
    if word is None or line[0].islower() or line.endswith(":"):
        return None
    before = line[: word.start()]
    if _opens_body(line) and not (line.startswith("An Act") or (_YEAR.search(line[:25]) and line[0].isdigit())):
        return None
    if before.count(" ") > 11 or _is_prose(line[: word.end() + 50]):
        return None
    if kind == "J":
        return kind if len(line) < 120 and " " in line and (line[: word.end()].isupper() or not before) else None
    if word[0].isupper():
        return kind
    dated = _YEAR.search(line[: word.end() + 60]) or re.match(r".{0,25}\d/\d", line[word.end() :])
    if word[0].islower():  # "Europos Parlamento ir Tarybos reglamentas (ES) 2016/679"
        return kind if dated and kind != "X" and not line.endswith((",", ";")) else None
    if dated:
        return None if before.startswith("The ") and line.endswith(".") else kind
    return kind if (not before or first) and not line.endswith((".", ",", ";")) and len(line) < 400 else None


def _continued(lines: Sequence[str], at: int) -> str:
    """The heading at `at`, with the lines that finish it: its date and its subject."""
    parts: list[str] = []
    if at and len(lines[at - 1]) < 60 and lines[at - 1].isupper() and lines[at - 1].endswith(("EUROOPA", "IR TARYBOS")):
        parts.append(lines[at - 1])
    for line in lines[at : at + 12]:
        if parts and not _continues(" ".join(parts), parts[-1], line):
            break
        if len(line) > 60 and (author := _AUTHOR.search(line, 30)) and not line[: author.start()].isupper():
            if line[author.start() :].endswith(",") or "," in line[author.start() :] or "—" in line[author.start() :]:
                parts.append(line[: author.start()])
                break
        parts.append(line)
    return " ".join(parts)


def _has_subject(title: str) -> bool:
    """Whether the title so far says more than what kind of act it is, whose it is, and of what day."""
    dated = list(_YEAR.finditer(title[:130]))
    rest = title[dated[-1].end() :] if dated else title
    rest = re.sub(r"\([^)]*\)", "", rest)
    return sum(len(word) > 2 and word[0].islower() for word in rest.split()) >= (2 if dated else 1) or len(title) > 170


def _continues(title: str, last: str, line: str) -> bool:
    if _NUMBER_ALONE.match(line) or _ASIDE.match(line) or len(line) > _LONGEST or line.endswith((":", ";")):
        return False
    word = _first_word(line)
    if line[0].islower() or (line[0] in "—–-" and line[1:].lstrip()[:1].islower()):
        finished = last.endswith(".") and _has_subject(title)
        is_edition = _has_subject(title) and not _YEAR.search(title) and _YEAR.search(line[:25]) and len(line) > 200
        return not finished and not is_edition and (word not in _BODY or word in _LINKS)
    if _is_date_line(line):
        return not _has_subject(title) or last.rsplit(" ", 1)[-1].islower()
    if _opens_body(line) or _is_prose(line):
        return False
    if line.isupper():
        # "ROZPORZĄDZENIE" then "MINISTRA ZDROWIA"; but not the author who opens the preamble.
        unfinished = last.isupper() and (" " not in last or len(last.rsplit(" ", 1)[1]) < 4) and last[-1].isalpha()
        return not line.endswith((",", "—")) and ((unfinished and not _YEAR.search(title)) or _wraps(last))
    if _has_subject(title):
        return _wraps(last) or (
            line[0] == "("
            and line.endswith(")")
            and line.count("(") == 1
            and line[1].isupper()
            and "/" not in line
            and "notified" not in line
            and len(line) < 60
            and not line.startswith("(Only")
        )
    # A subject in sentence case, below a number or a date: "Legge 16 aprile 2024, n. 10" then "Interventi a ...".
    return (
        any(map(str.isdigit, title))
        and 2 < line.count(" ") < 90
        and not line.endswith(",")
        and not line.startswith("The ")
        and ":" not in line[:20]
        and not re.search(r"\d+ ?, ?\d\d/\d\d/\d{4}", line)
    )


def _is_date_line(line: str) -> bool:
    return len(line) < 45 and line.lstrip("(")[:1].isdigit() and bool(_YEAR.search(line)) and "/" not in line


def _wraps(last: str) -> bool:
    """A line that ends on a short lower-case word, such as "of" or "der", was broken by the page's edge."""
    word = last.rsplit(" ", 1)[-1]
    return word.isalpha() and word.islower() and len(word) <= 3 and len(last) > 45
