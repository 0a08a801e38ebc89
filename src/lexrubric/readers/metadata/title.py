"""Finding the title at the top of a text. No title is better than a wrong one.

A title starts at the first line that names a kind of document, below nothing but a masthead. It takes in the lines
that give its date and subject, and ends where the body opens.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from lexrubric.readers.metadata.act_kinds import folded, kinds_in, word_set

_HEAD = 3000  # characters searched
MASTHEAD_LINES = 14  # that may stand above a title
_TITLE_LINES = 12
_LONGEST = 1200  # characters of a title

# A line that starts with one of these belongs to the body. Without case or accents.
_OPENERS = word_set(
    "article art artikel articolo articulo artigo artykuł artikla artikkel articolul clanek clanok clanak clen αρθρο "
    "член section chapter chapitre kapitel hoofdstuk capitulo capo rozdział titre titulo titolo titol title part "
    "preamble preambule preambulo preambolo praambel preambul whereas having considering vu vus considerant gestutzt "
    "gelet gezien overwegende visto vista visti considerando εχοντασ contents inhalt indice sommaire inhoud "
    "this these it we i if be"
)
# These open a sentence too, but in lower case they go on with a title.
_LINKS = word_set("on in as for by under pursuant after before that with")
_JOINS = word_set("the of and to for in on et de du des la und der die von e y del di van en")
_VERBS = word_set(
    "is are was were shall must may has have had does should will applies lays provides requires est sont doit ont "
    "ist sind wird werden gilt hat wordt worden heeft sono deve jest"
)
_LABELS = word_set("title titre titel titolo titulo")  # alone on a line, they announce the title

_FIRST_WORD = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_NUMBERED = re.compile(r"[(\[§]\s*\d{1,3}[.)\]\s]|\d{1,3}[.)]?\s+[A-Z][a-z]*\s+[a-z]|\d{1,3}\.\s+[A-Z]\D*$")
_REFERENCE = re.compile(
    r"\(?\s*\d{2,4}/(?:C ?\d+/)?\d+[^()]{0,25}\)?$|\(?(?:OJ|JO|ABl|PB|GU|DO)\b|.{8,60} \d+ [,d]u? ?\d\d/\d\d/\d{4} "
)
_COURT = re.compile(
    r"(?i:citation|\b(?:court?|corte)\b|tribunal|gericht|rechtbank)|, C?\.?J\.?$|\b(?:AIR|SCC|SCR|WLR)\b"
)
# These patterns are compiled only when a text needs them.
_PARTIES = r"((?:[A-Z(&]\S*\s|of\s|and\s|the\s){1,12}(?:v|(?i:vs|versus))\.?\s[A-Z].{2,120}?)(?: [(\[][\d/]+[)\]].*)?$"
_EEA_NOTICE = r"\s*\([^()]*\b(?:EEA|EEE|EWR|EER|SEE|EØS|EES|ETA|EMP|EEZ|EOG|EHP|EGT|EGP|ΕΟΧ|ЕИП|ŻEE|LEE)\b[^()]*\)$"
# The author who opens the preamble, in a text without line breaks: "... (72/261/EEC) THE COMMISSION OF ...,"
_AUTHOR = (
    r"(?<=[a-zà-ÿα-ωа-я\d).])\s*"
    r"(?=(?:[A-ZÀ-ÞΑ-ΩА-Я'’]{1,20} ){2,14}[A-ZÀ-ÞΑ-ΩА-Я]{4,}\s*(?:[,—]|Having|Gelet|Gezien|Vu ))"
)


def find_title(text: str) -> str:
    """The title that heads a law or judgment, on one line, or "" if none does."""
    lines = _head_lines(text)
    from_court = False  # then a line that names an act cites it, as headnotes do
    for at, line in enumerate(lines[:MASTHEAD_LINES]):
        # An old EUR-Lex page, saved as text, has a bar, the CELEX number and then the title.
        if at and lines[at - 1] == "|" and line[:5].isdigit() and len(lines) > at + 1:
            return _without_notice(lines[at + 1])
        if _is_section_of_journal(line, lines[at + 1 : at + 2]):
            continue
        if (kind := _kind_headed(line, first=at == 0)) and (kind == "J" or not from_court):
            title = line if kind == "J" else _without_notice(_continued(lines[at : at + _TITLE_LINES]))
            return title if len(title) <= _LONGEST and (" " in title or len(title) > 14) else ""
        if len(line) > 160 or _has_verb(line) or (line.isupper() and line.endswith(",")):
            break
        if " v" in line.lower() and (parties := re.match(_PARTIES, line)):
            return parties[1]
        if _opens_body(line) and not line.startswith("In the matter") and folded(line).strip(" :") not in _LABELS:
            break
        from_court = from_court or bool(_COURT.search(line))
    return ""


def joined_title(lines: Iterable[str]) -> str:
    """A title from the lines that markup gives for it, less the act's number and notices below them."""
    kept = [line for line in map(str.strip, lines) if line]
    while len(kept) > 1 and _is_notice(kept[-1]):
        kept.pop()
    return " ".join(" ".join(kept).split())


def _head_lines(text: str) -> list[str]:
    """Blank lines are dropped: they come between the lines of a title as often as after it."""
    lines = filter(None, (line.strip("#*=_ \t\xa0\ufeff") for line in text[:_HEAD].splitlines()))
    return [line for raw in islice(lines, MASTHEAD_LINES + _TITLE_LINES) if (line := " ".join(raw.split()))]


def _is_section_of_journal(line: str, below: Sequence[str]) -> bool:
    """Such as "(Acts whose publication is obligatory)", or "REGULATIONS" above the first of them."""
    if line.startswith("(") and line.endswith(")") and not line[1].isdigit():
        return len(line) < 100
    return line == "REGULATIONS" and any("REGULATION" in heading for heading in below)


def _kind_headed(line: str, first: bool) -> str | None:
    """The kind of document that this line is the heading of."""
    kind, word = next(kinds_in(line[:120]), (None, None))
    if word is None or line[0].islower() or line.endswith((":", ";")):
        return None
    before, after = line[: word.start()], line[word.end() :]
    if before.count(" ") > 11 or _has_verb(line[: word.end() + 50]):
        return None
    if before and (_opens_body(line) or not _OPENERS.isdisjoint(folded(before).split())):
        return None
    if kind == "J":
        return kind if len(line) < 120 and " " in line and (word[0].isupper() or not before) else None
    if word[0].isupper():
        return kind
    numbered = _YEAR.search(before + after[:60]) or re.match(r".{0,25}\d/\d", after)
    if line.endswith((".", ",")) and 0 < before.find(" ") < 4 and not before.isupper():  # "The Act of 1981 ...."
        return None
    if word[0].islower():
        # "Koninklijk besluit van 2002 ...", or "Europos Parlamento ir Tarybos reglamentas (ES) 2016/679 ..."
        named = before.count(" ") == 1 and len(before) > 6 and (numbered or (first and not after))
        has_number = re.search(r"\d/\d", line[max(0, word.start() - 16) : word.end() + 20])
        return kind if (named or has_number) and not line.endswith((",", ".")) else None
    return kind if numbered or ((first or not before) and not line.endswith((".", ",")) and len(line) < 400) else None


def _continued(lines: Sequence[str]) -> str:
    """The first line, with those that finish it."""
    title = last = ""
    width = max(map(len, lines)) if len(lines) > 4 else 0
    # Capitals that run on to a line such as "of 13 March 2024" are all the act's name, however the page broke it.
    name = list(takewhile(lambda line: line.isupper() and not line.endswith((",", ".")), lines[:4]))
    if 1 < len(name) < len(lines) and lines[len(name)][0].islower() and _YEAR.search(lines[len(name)][:40]):
        lines = [" ".join(name), *lines[len(name) :]]
    for line in lines:
        is_full = 35 < width < 140 and len(last) + len(line.partition(" ")[0]) >= 0.85 * width
        if title and not _continues(title, last, line, is_full):
            break
        title, last = f"{title} {line}".lstrip(), line
        if ("," in line or "—" in line) and (author := re.compile(_AUTHOR).search(title, 40)):
            return title[: author.start()]
    return title


def _continues(title: str, last: str, line: str, last_is_full: bool) -> bool:
    if len(line) > _LONGEST or line.endswith((":", ";")):
        return False
    has_subject = _has_subject(title)
    if line.lstrip("—–- ")[:1].islower():
        history = has_subject and len(line) > 200 and _YEAR.search(line[:25])  # "vom 23. Mai 1949, zuletzt geändert"
        return not (history or (has_subject and last.endswith(".")) or _first_word(line) in _OPENERS)
    if line.isupper() and not line[0].isdigit():
        return _continues_in_capitals(title, last, line) and not _is_notice(line) and not _opens_body(line)
    if _is_broken_off(last, line, last_is_full):
        return True
    if _is_notice(line) or _opens_body(line) or _has_verb(line):
        return False
    if _is_date(line):
        return not has_subject
    # A subject in sentence case, below a number or a date: "Legge 16 aprile 2024, n. 10" then "Interventi a ...".
    is_subject = 2 < line.count(" ") < 90 and not line.endswith(",") and not line.startswith(("The ", "An Act", "("))
    return is_subject and not has_subject and ":" not in line[:20] and any(map(str.isdigit, title))


def _continues_in_capitals(title: str, last: str, line: str) -> bool:
    """Capitals finish the name of an act. After its subject, they are the author who opens the preamble."""
    last_word = last.rpartition(" ")[2]
    if line.endswith((",", "—")):
        return False
    if not title.isupper():
        return len(title) < 25 and last_word.islower()  # "Proposal for a"
    if last_word.lower() in _JOINS or _first_word(line) in _JOINS - {"the", "la", "de"}:
        return True
    return (" " not in title or _is_date(last.partition(" ")[2])) and not line.startswith("THE ")


def _is_broken_off(last: str, line: str, last_is_full: bool) -> bool:
    """Whether the edge of a page, rather than the end of the title, ended the last line."""
    last_word = last.rpartition(" ")[2]
    if last_word in _JOINS or last_word == "No" or (last.rfind("(") > last.rfind(")") and ")" in line):
        return not _NUMBERED.match(line)
    if not last_is_full or last.endswith(".") or _opens_body(line) or _has_verb(line):
        return False
    if line[0].isdigit() or line.startswith(("No ", "(E")):  # the number or date of an act that it amends
        return not last.endswith(")") or len(last_word) < 6
    return not last.endswith(")") and not line.startswith(("(", "The ")) and not _is_notice(line)


def _has_subject(title: str) -> bool:
    """Whether the title so far says more than what kind of act it is, whose it is, and of what day."""
    years = list(_YEAR.finditer(title[:130]))
    rest = re.sub(r"\([^)]*\)", "", title[years[-1].end() :] if years else title)
    words = sum(len(word) > 2 and word[0].islower() for word in rest.split())
    return words >= (2 if years else 1) or len(title) > 170


def _is_date(line: str) -> bool:
    return len(line) < 45 and line.lstrip("(")[:1].isdigit() and "/" not in line and bool(_YEAR.search(line))


def _is_notice(line: str) -> bool:
    """Such as "(2013/112/EU)" or "(Text with EEA relevance)"."""
    return bool(_REFERENCE.match(line) or (line.startswith("(") and re.match(_EEA_NOTICE, line)))


def _without_notice(title: str) -> str:
    return re.sub(_EEA_NOTICE, "", title) if title.endswith(")") else title


def _first_word(line: str) -> str:
    return folded(match[0]) if (match := _FIRST_WORD.match(line)) else ""


def _opens_body(line: str) -> bool:
    word = _first_word(line)
    return word in _OPENERS or (word in _LINKS and not line.isupper()) or bool(_NUMBERED.match(line))


def _has_verb(line: str) -> bool:
    return not _VERBS.isdisjoint(line[:200].split())
