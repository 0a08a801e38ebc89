"""Finding the heading at the top of a text.

It starts at the first line that names a kind of document, below nothing but a masthead. It takes in the lines
that give its date and subject, and ends where the body opens.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from lexrubric.readers.metadata.act_kinds import JUDGMENT, SHORT_TITLE, is_only_a_kind, kinds_in, names_subject
from lexrubric.readers.metadata.judgments.cover import heads_appealed_decision, is_menu
from lexrubric.readers.metadata.judgments.name_line import names_parties
from lexrubric.text.folding import folded
from lexrubric.text.languages import in_any_language, spelled_in_any_language

# In lines:
MASTHEAD_LINES = 14  # that may stand above a title
_TITLE_LINES = 12
# In words:
_MOST_WORDS_BEFORE_KIND = 11
_MOST_AUTHOR_WORDS = 4  # before a kind in lower case
_SUBJECT_WORDS = range(4, 91)  # of a subject on a line of its own
# In characters:
_HEAD = 3000  # that is searched
_LONGEST = 1200
_LONGEST_WITHOUT_NUMBER = 400
_LONGEST_OF_JUDGMENT = 120
_LONGEST_MASTHEAD_LINE = 160
_LONGEST_JOURNAL_SECTION = 100
_LONGEST_DATE = 45
_LONGEST_NAME = 130  # an act's kind, author, number and date
_SURELY_WITH_SUBJECT = 170
_SHORTEST_ONE_WORD = 14  # of a title below the first line
_SHORTEST_AUTHOR = 10  # the last word of one, such as "ministeriön"
_SHORTEST_HISTORY = 200  # a list of amendments below the title
_SHORTEST_REPEAT, _COMPARED = 12, 60
KIND_REACH = 120  # from the start of a line
_VERB_REACH, _YEAR_REACH = 50, 60  # from the kind
_PAGE_WIDTHS = range(36, 140)  # outside these, the lines were not wrapped by a page
_FULL_LINE = 0.85  # of the page's width

# These open a sentence too, but in lower case they go on with a title.
_LINKS = frozenset("on in as for by under pursuant after before that with".split())
_AUTHOR_OPENERS = ("The ", "Der ", "Die ", "Das ", "Le ", "Nous ", "Wij ")  # of the line that opens the preamble
_SENTENCE_OPENERS = (*_AUTHOR_OPENERS, "An Act", "Acht ", "(", "O ", "A ", "Os ", "As ", "El ", "La ", "Il ", "Het ")
# Alone on a line, these announce the title.
_LABELS = frozenset("title titre titel titolo titulo langtitel kurztitel".split())

_KINDS_BELOW_SUBJECT = ("ĮSTATYMAS", "KODEKSAS")  # Lithuanian titles end with these, on a line of their own

_FIRST_WORD = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_OPENS_WITH_YEAR = re.compile(r"(?:\d+/)?\d{4}\. |\d\d? \w+ \d{4}\. [-–] ")  # Hungarian and Belgian titles
_SHORT_NAME_AND_DATE = re.compile(r"\([^()]{2,90}\)\n(?:[Vv]om|du|del) \d")  # below a German or Swiss title
# What the portals of the UK and Austria print above every law.
_PUBLISHERS_LINES = re.compile(
    r"(?m)^(?:(?:Status: (?:This|Point in time)|Changes to legislation:)(?s:.{0,600}?)(?:[.)]|outstanding changes)\s*$"
    r"|\w+recht konsolidiert\b.*)"
)
_NUMBER_IN_GAZETTE = re.compile(r"\d{3,5} (?=Ley |Real |Orden |Resolución )")  # Spain's
_ROMAN_ONE = re.compile(r"I(?:\. [A-Z ]+)?$")  # a gazette's first part, and not the English word
_GOES_ON = re.compile(
    r"(?i)(?:\(.*\) ?)?(?:amendment )?(?:act|regulations|order|rules),? \d{4}$|\([^()]*$|\(amendment|\(commencement"
)
_VERSION = re.compile(r"(?i) \((?:stand|état|stato|status) [^()]*\d{4}\)$")  # the day of a consolidation
_ENACTING = re.compile(r"(?:§|Art(?:icle|ikel|icolo|ículo)?\.?) ?(?:1|premier)\b|1\. peatükk|Määrus kehtestatakse")
_FIGURES_ALONE = re.compile(r"§ ?\d+\.?$|\d{1,3}$|\d{5,}$|\d{4}-\d\d-\d\d$")
_NUMBERED = re.compile(r"[(\[§]\s*\d{1,3}[.)\]\s]|\d{1,3}[.)]?\s+[A-Z][a-z]*\s+[a-z]|\d{1,3}\.\s+[A-Z]\D*$")
_REFERENCE = re.compile(
    r"\(?\s*\d{2,4}/(?:C ?\d+/)?\d+[^()]{0,25}\)?$|\(?(?:OJ|JO|ABl|PB|GU|DO)\b|.{8,60} \d+ [,d]u? ?\d\d/\d\d/\d{4} "
)
_COURT = re.compile(
    r"(?i:citation|\b(?:court?|corte)\b|tribunal|gericht|rechtbank)|, C?\.?J\.?$|\b(?:AIR|SCC|SCR|WLR)\b"
)
# These patterns are compiled only when a text needs them.
_EEA_NOTICE = r"\s*\([^()]*\b(?:EEA|EEE|EWR|EER|SEE|EØS|EES|ETA|EMP|EEZ|EOG|EHP|EGT|EGP|ΕΟΧ|ЕИП|ŻEE|LEE)\b[^()]*\)$"
_HUNGARIAN_NUMBER = r"\d/\d{4}\. \([IVX]+\. ?\d+\.\) \S+ $"
# The author who opens the preamble, in a text without line breaks: "... (72/261/EEC) THE COMMISSION OF ...,"
_AUTHOR = (
    r"(?<=[a-zà-ÿα-ωа-я\d).])\s*"
    r"(?=(?:[A-ZÀ-ÞΑ-ΩА-Я'’]{1,20} ){2,14}[A-ZÀ-ÞΑ-ΩА-Я]{4,}\s*(?:[,—]|Having|Gelet|Gezien|Vu ))"
)


def find_heading(text: str) -> str:
    """The heading of a law or judgment, on one line, or "" if it has none."""
    lines = _head_lines(text)
    from_court = False  # then a line that names an act cites it, as headnotes do
    for at, line in enumerate(lines[:MASTHEAD_LINES]):
        # An old EUR-Lex page, saved as text, has a bar, the CELEX number and then the title.
        if at and lines[at - 1] == "|" and line[:5].isdigit() and len(lines) > at + 1:
            return _without_notice(lines[at + 1])
        if heads_appealed_decision(line) or names_parties(line):
            break
        if is_menu(line) or _is_section_of_journal(line, lines[at + 1 : at + 2]):
            continue
        if line in _KINDS_BELOW_SUBJECT and all(map(str.isupper, lines[:at])):
            return " ".join(lines[: at + 1]) if at else ""
        is_first = at == 0 or (len(line) < _LONGEST_DATE and _opens_subject(lines[at + 1 : at + 2]))
        if number := _NUMBER_IN_GAZETTE.match(line):
            line = lines[at] = line[number.end() :]
        if line.endswith(";") and lines[at + 1 : at + 2] and lines[at + 1].startswith("beslutad"):  # Sweden
            line = lines[at] = line[:-1]
        if (kind := _kind_headed(line, is_first)) and (kind == JUDGMENT or not from_court):
            title = line.rstrip(",") if kind == JUDGMENT else _without_notice(_continued(lines[at : at + _TITLE_LINES]))
            says_enough = " " in title or len(title) > _SHORTEST_ONE_WORD or (at == 0 and not is_only_a_kind(title))
            return title if says_enough and len(title) <= _LONGEST else ""
        if len(line) > _LONGEST_MASTHEAD_LINE or _has_verb(line) or (line.isupper() and line.endswith(",")):
            break
        if _opens_body(line) and not line.startswith("In the matter") and folded(line).strip(" :") not in _LABELS:
            break
        from_court = from_court or bool(_COURT.search(line))
    return lines[0] if len(lines) > 1 and _heads_first_provision(lines[0], lines[1]) else ""


def joined_title(lines: Iterable[str]) -> str:
    """A title from the lines that markup gives for it, less the act's number and notices below them."""
    kept = [line for line in map(str.strip, lines) if line]
    while len(kept) > 1 and _is_notice(kept[-1]):
        kept.pop()
    return " ".join(" ".join(dict.fromkeys(kept)).split())


def _head_lines(text: str) -> list[str]:
    """Blank lines are dropped: they come between the lines of a title as often as after it."""
    start = _PUBLISHERS_LINES.sub("", text[:_HEAD]) if ":" in text[:_LONGEST_NAME] else text[:_HEAD]
    lines = filter(None, (line.strip("#*=_ \t\xa0\ufeff") for line in start.splitlines()))
    head: list[str] = []
    for raw in islice(lines, MASTHEAD_LINES + _TITLE_LINES):
        if line := " ".join(raw.split()):
            while head and line[-1].isdigit() and SHORT_TITLE.search(f"a {line}") and _starts_above(line, head[-1]):
                line = f"{head.pop()} {line}"
            head.append(line)
    return head


def _starts_above(line: str, above: str) -> bool:
    """An English short title names its kind last, so its first lines look like a masthead."""
    if (not above[0].isupper() and above[0] != "(") or above.endswith((".", ":", ";")) or _has_verb(above):
        return False
    if above.isupper() != line.isupper() or line.startswith(("The ", "THE ")) or len(above) > _LONGEST_NAME:
        return False
    is_cut = line.startswith("(") or line.count(")") > line.count("(") or line.count(" ") == 1
    is_open = above.endswith(",") or above.rpartition(" ")[2].lower() in in_any_language("title_joins")
    starts_title = above.startswith("The ") and len(above) > len(line) and not any(kinds_in(above))
    return (is_cut or is_open or starts_title) and not _COURT.match(above) and not _opens_body(above)


def _is_section_of_journal(line: str, below: Sequence[str]) -> bool:
    """Such as "(Acts whose publication is obligatory)", or "REGULATIONS" above the first of them."""
    if line.startswith("(") and line.endswith(")") and not line[1].isdigit():
        return len(line) < _LONGEST_JOURNAL_SECTION
    return line == "REGULATIONS" and any("REGULATION" in heading for heading in below)


def _opens_subject(below: Sequence[str]) -> bool:
    """As "zur Änderung der ..." does, below "Zweite Verordnung"."""
    words = folded(below[0][:40]).split()[:2] if below and below[0][0].islower() else []
    return not in_any_language("subject_openers").isdisjoint(words)


def _heads_first_provision(line: str, below: str) -> bool:
    """A title that names no kind, as is usual in Estonia, shows by the enacting words or the "§ 1" right below it."""
    is_phrase = line[0].isupper() and " " in line and line[-1].isalnum() and len(line) < _LONGEST_WITHOUT_NUMBER
    return is_phrase and bool(_ENACTING.match(below)) and not (_opens_body(line) or _has_verb(line))


def _kind_headed(line: str, first: bool) -> str | None:
    """The kind of document that this line is the heading of."""
    kind, word = next(kinds_in(line[:KIND_REACH]), (None, None))
    if word is None or line[0].islower() or (line.endswith((":", ";")) and not _opens_list(line)):
        return None
    before, after = line[: word.start()], line[word.end() :]
    if before.startswith("(") and ")" not in before:  # "(Slip Opinion)"
        return None
    if after.startswith((", mit dem ", ", mit der ")) and before.count(" ") < 2:  # an Austrian title has a verb
        return kind
    if before.count(" ") > _MOST_WORDS_BEFORE_KIND or _has_verb(line[: word.end() + _VERB_REACH]):
        return None
    if before and (_opens_body(line) or not in_any_language("body_openers").isdisjoint(folded(before).split())):
        return None
    if line.endswith((",", ".")) and _is_governed(before):  # "Tendo em conta o Regulamento (CEE) ...,"
        return None
    if kind == JUDGMENT:
        is_heading = word[0].isupper() or not before or (first and before.endswith(", ") and word[0].istitle())
        return kind if is_heading and " " in line and len(line) < _LONGEST_OF_JUDGMENT else None
    if word[0].isupper():
        return kind
    numbered = _YEAR.search(before + after[:_YEAR_REACH]) or re.match(r".{0,25}\d/\d", after)
    if line.endswith((".", ",")) and 0 < before.find(" ") < 4 and not before.isupper():  # "The Act of 1981 ...."
        return None
    if word[0].islower():
        # "Koninklijk besluit van 2002 ...", or "Europos Parlamento ir Tarybos reglamentas (ES) 2016/679 ..."
        named = before.count(" ") == 1 and len(before) > 6 and (numbered or (first and not after))
        # "Maa- ja metsätalousministeriön asetus ...": its author, in the genitive, comes first.
        authored = first and before.count(" ") <= _MOST_AUTHOR_WORDS and len(before.split()[-1]) >= _SHORTEST_AUTHOR
        named = named or (
            authored
            and _first_word(line) not in in_any_language("function_words")
            and len(line) < _LONGEST_WITHOUT_NUMBER
        )
        has_number = (
            re.search(r"\d/\d", line[max(0, word.start() - 16) : word.end() + 20])
            or ((_OPENS_WITH_YEAR.match(line) or re.search(_HUNGARIAN_NUMBER, before)) and "§" not in line)
            or (first and after.startswith(" Nr. "))
        )
        return kind if (named or has_number) and not line.endswith((",", ".")) else None
    return (
        kind
        if numbered or ((first or not before) and not line.endswith((".", ",")) and len(line) < _LONGEST_WITHOUT_NUMBER)
        else None
    )


def _is_governed(before: str) -> bool:
    """Whether these words lead up to the mention of an act, as "the" or "of" after several others does."""
    words = re.split(r"[\s'’-]+", before.strip(" '’-"))
    return len(words) > 2 and words[-1].islower() and folded(words[-1]) in in_any_language("function_words")


def _continued(lines: Sequence[str]) -> str:
    """The first line, with those that finish it."""
    if _opens_list(lines[0]):
        return _with_list(lines)
    title = last = ""
    width = max(map(len, lines)) if len(lines) > 4 else 0
    # Capitals that run on to a line such as "of 13 March 2024" are all the act's name, however the page broke it.
    name = list(takewhile(lambda line: line.isupper() and not line.endswith((",", ".")), lines[:4]))
    if len(name) == 1 and is_only_a_kind(name[0]) and len(lines) > 2 and lines[1][0].isupper():
        name.append(lines[1])  # its author
    if 1 < len(name) < len(lines) and lines[len(name)][0].islower() and _YEAR.search(lines[len(name)][:40]):
        lines = [" ".join(name), *lines[len(name) :]]
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_full = width in _PAGE_WIDTHS and len(last) + len(line.partition(" ")[0]) >= _FULL_LINE * width
        if title and not (_SHORT_NAME_AND_DATE.match(f"{line}\n{below}") or _continues(title, last, line, is_full)):
            break
        title, last = f"{title} {line}".lstrip(), line
        if ("," in line or "—" in line) and (author := re.compile(_AUTHOR).search(title, 40)):
            return title[: author.start()]
    return title


def _opens_list(line: str) -> bool:
    """As "Loi du 4 mars 2031 portant :" does, whose subjects follow one to a line."""
    return line.endswith(":") and folded(line[:-1]).strip().rpartition(" ")[2] in in_any_language("subject_openers")


def _with_list(lines: Sequence[str]) -> str:
    """The last subject is the first that no semicolon or comma follows."""
    subjects = len(list(takewhile(lambda line: line.endswith((";", ",")), lines[1:]))) + 1
    return " ".join(lines[: 1 + subjects])


def _continues(title: str, last: str, line: str, last_is_full: bool) -> bool:
    if len(line) > _LONGEST or line.endswith((":", ";")) or _repeats(title, line):
        return False
    if SHORT_TITLE.search(title):  # in English it ends with its year, unless "(Commencement) Order" or the like follows
        return bool(_GOES_ON.match(line))
    if _FIGURES_ALONE.match(line) and not _is_broken_off(last, line, last_is_full=False):
        return False
    has_subject = _has_subject(title)
    if line.lstrip("—–- ")[:1].islower():
        history = (
            has_subject and len(line) > _SHORTEST_HISTORY and _YEAR.search(line[:25])
        )  # "vom 23. Mai 1949, zuletzt geändert"
        return not (
            history or (has_subject and last.endswith(".")) or _first_word(line) in in_any_language("body_openers")
        )
    if line.isupper() and not line[0].isdigit():
        return _continues_in_capitals(title, last, line) and not _is_notice(line) and not _opens_body(line)
    if _is_broken_off(last, line, last_is_full):
        return True
    if _is_notice(line) or _opens_body(line) or _has_verb(line):
        return False
    if _is_date(line):
        return not has_subject and not _reaches_subject(title)
    # A subject in sentence case, below a number or a date: "Legge 16 aprile 2024, n. 10" then "Interventi a ...".
    is_subject = (
        line.count(" ") + 1 in _SUBJECT_WORDS
        and not line.endswith(",")
        and not line.startswith(_SENTENCE_OPENERS)
        and ":" not in line[:20]
    )
    return is_subject and not has_subject and any(map(str.isdigit, title)) and not _reaches_subject(title)


def _reaches_subject(title: str) -> bool:
    """For a subject that `_has_subject` misses, since it is in capitals or ends in another act's year."""
    words = _FIRST_WORD.findall(title.lower())
    return not spelled_in_any_language("subject_openers").isdisjoint(words[:-1]) and names_subject(words)


def _repeats(title: str, line: str) -> bool:
    """A page's header, or a portal, gives the title once more."""
    return len(line) > _SHORTEST_REPEAT and title.casefold().startswith(line.casefold()[:_COMPARED])


def _continues_in_capitals(title: str, last: str, line: str) -> bool:
    """Capitals finish the name of an act. After its subject, they are the author who opens the preamble."""
    last_word = last.rpartition(" ")[2]
    if line.endswith((",", "—")):
        return False
    if not title.isupper():
        return len(title) < 25 and last_word.islower()  # "Proposal for a"
    joins = in_any_language("title_joins")
    if last_word.lower() in joins or _first_word(line) in joins - {"the", "la", "de"}:
        return True
    return (" " not in title or _is_date(last.partition(" ")[2])) and not line.startswith("THE ")


def _is_broken_off(last: str, line: str, last_is_full: bool) -> bool:
    """Whether the edge of a page, rather than the end of the title, ended the last line."""
    last_word = last.rpartition(" ")[2]
    if (
        last_word in in_any_language("title_joins")
        or last_word == "No"
        or (last.rfind("(") > last.rfind(")") and ")" in line)
    ):
        return not _NUMBERED.match(line)
    if not last_is_full or last.endswith(".") or _opens_body(line) or _has_verb(line):
        return False
    if line[0].isdigit() or line.startswith(("No ", "(E")):  # the number or date of an act that it amends
        return not last.endswith(")") or len(last_word) < 6
    return not last.endswith(")") and not line.startswith(("(", *_AUTHOR_OPENERS)) and not _is_notice(line)


def _has_subject(title: str) -> bool:
    """Whether the title so far says more than what kind of act it is, whose it is, and of what day."""
    years = list(_YEAR.finditer(title[:_LONGEST_NAME]))
    rest = re.sub(r"\([^)]*\)", "", title[years[-1].end() :] if years else title)
    words = sum(len(word) > 2 and word[0].islower() for word in rest.split())
    return words >= (2 if years else 1) or len(title) > _SURELY_WITH_SUBJECT


def _is_date(line: str) -> bool:
    return len(line) < _LONGEST_DATE and line.lstrip("(")[:1].isdigit() and "/" not in line and bool(_YEAR.search(line))


def _is_notice(line: str) -> bool:
    """Such as "(2013/112/EU)" or "(Text with EEA relevance)"."""
    return bool(_REFERENCE.match(line) or (line.startswith("(") and re.match(_EEA_NOTICE, line)))


def _without_notice(title: str) -> str:
    return _VERSION.sub("", re.sub(_EEA_NOTICE, "", title)) if title.endswith(")") else title


def _first_word(line: str) -> str:
    return folded(match[0]) if (match := _FIRST_WORD.match(line)) else ""


def _opens_body(line: str) -> bool:
    word = _first_word(line)
    return (
        (word in in_any_language("body_openers") and not _ROMAN_ONE.match(line))
        or (word in _LINKS and not line.isupper())
        or bool(_NUMBERED.match(line))
    )


def _has_verb(line: str) -> bool:
    return not spelled_in_any_language("title_verbs").isdisjoint(line[:200].split())
