"""The court that gave a judgment, as opposed to the one appealed from, or the building in which it sat."""

import re
from functools import cache
from itertools import dropwhile

from lexrubric.readers.metadata.act_kinds import DECISION, JUDGMENT, kinds_in
from lexrubric.readers.metadata.judgments.cover import Cover, is_prose
from lexrubric.text.folding import folded
from lexrubric.text.languages import in_any_language

COURT_OF_JUSTICE = "Court of Justice of the European Union"
GENERAL_COURT = "General Court of the European Union"

_LONGEST_LINE = 130
_MOST_WORDS_BEFORE = 8  # the court word, as in "In the United States District Court"
_MOST_SMALL_WORDS = 5
_MOST_DIVISIONS = 2

_LEADING = re.compile(
    r"(?i)^(?:(?:reportable )?(?:in|before) the |in (?=h(?:is|er) )|the |la |le |il |a (?=k)|"
    r"(?:court|gericht|órgano|instantie|juridiction) ?: ?)"
)
_TRAILING = re.compile(
    r"(?i)\s*(?:\b(?:case|claim|appeal|record|cause|suit) (?:no|number|ref)\b|\bneutral cit|on appeal from|"
    r"\w+(?:/\w+)? (?:appellate|original) jurisdiction|\[\d{4}\]|\bno(?:\.? ?|[.:] ?[\w/-]*)\d|"
    r"(?<=court) sitting (?:at|in) |\b(?:decisions|nummer)\s*(?:$|\d)|\bw składzie|(?<=domstolen)s$|"
    r"\b(?:[a-z]+[/-])*\d{2,}).*"
)
_NOT_ITS_NAME = re.compile(
    r"(?i)\b(?:from|judges?|justice [a-z]+ ?$|reporters?|writers?|transcri\w+|sitting|venue|file|list|matter|v|vs|"
    r"approved|handing|before(?! the)|counsel|clerk|registrar|president|rules?|act|reference|ref|number|no|members?|"
    r"road|ors|anr|street|referral|processo|appeal (?:by|against)|lower|below|held|heard)\b|:|@"
)
_DIVISION = re.compile(
    r"(?i)^\(?(?:in the )?(?:[\w’'& ]{3,45} (?:division|chamber)|(?:administrative|planning|commercial|admiralty|"
    r"patents|divisional|circuit commercial|intellectual property enterprise|technology (?:and|&) construction) court|"
    r"senior courts costs office|(?:inner|outer) house|for the [\w ]{5,45}|"
    r"[\w &,]{4,40} list(?= \()|"
    r"[\w ]{0,20}district of [\w ]{4,25})\)?(?: \([\w ]{2,25}\))?$"
)
# The court below, or one that is a party. A citation on the same line closes the matter.
_OTHER_COURTS_FOLLOW = re.compile(r"(?i)(?:(?:on (?:an )?)?appeal from|between|citator)\b(?!.*\[\d{4}\])")
_UNION_CASE = re.compile(r"^(?:\w+ ){1,4}([CT]) ?[-‑–] ?\d+/\d\d\b")
_TOO_GENERAL = ("court", "tribunal", "cour", "corte", "gericht", "rechtbank", "soud", "tiesa")
_SMALL = frozenset("of the and for in at on".split())
# For covers that give a citation and no court.
_BY_CITATION = {
    "UKSC": "Supreme Court of the United Kingdom",
    "UKPC": "Judicial Committee of the Privy Council",
    "UKHL": "House of Lords",
    "EWCA": "Court of Appeal of England and Wales",
    "EWHC": "High Court of England and Wales",
    "UKUT": "Upper Tribunal",
    "UKFTT": "First-tier Tribunal",
    "IESC": "Supreme Court of Ireland",
    "HCA": "High Court of Australia",
    "FCA": "Federal Court of Australia",
    "FC": "Federal Court of Canada",
    "SCC": "Supreme Court of Canada",
    "NZSC": "Supreme Court of New Zealand",
    "SGCA": "Court of Appeal of Singapore",
    "SGHC": "High Court of Singapore",
    "INSC": "Supreme Court of India",
}


def named_court(cover: Cover) -> str | None:
    if european := _european_court(cover):
        return european
    for at, line in enumerate(cover.top):
        if _OTHER_COURTS_FOLLOW.match(line):
            break
        below = cover.top[at + 1 : at + 5]
        if below and _runs_on(line, below[0]):
            line = f"{line} {below.pop(0)}"
        if (name := _court_in(line)) and not re.match(r"(?i)supreme court of judicature$|senior courts? of", name):
            is_translated = "COURT" not in name.upper() and below and re.fullmatch(r"THE [A-Z ]*COURT[A-Z ]*", below[0])
            if not is_translated:  # an Irish cover gives the name in Irish, and then in English
                return _with_divisions(name, below)
    return None


def _runs_on(line: str, below: str) -> bool:
    """Whether a name in capitals has a second line, as "IN THE COMPETITION" and "APPEAL TRIBUNAL" do."""
    if not line.startswith("IN THE ") or not line.isupper() or " MATTER " in line:
        return False
    return line.endswith((" OF", " THE", " FOR")) or (not names_court(line) and names_court(below))


def court_of_citation(citation: str | None) -> str | None:
    code = re.match(r"\[?\d{4}\]? ([A-Z]+) ", citation or "")
    return _BY_CITATION.get(code[1]) if code and (code[1] != "FCA" or code[0][0] == "[") else None


def names_court(line: str) -> bool:
    return _court_in(line) is not None


def _court_in(line: str) -> str | None:
    if not line or line[0].islower() or line[0].isdigit() or is_prose(line[:_LONGEST_LINE]):
        return None
    word = _court_word().search(folded(line[:_LONGEST_LINE]))
    if not word or line.count(" ", 0, word.start()) > _MOST_WORDS_BEFORE:
        return None
    name = _TRAILING.sub("", _LEADING.sub("", line, count=1)).strip(" ,.–-")
    kind, heading = next(kinds_in(name), (None, None))
    if heading and kind in (DECISION, JUDGMENT):
        name = _TRAILING.sub("", name[: heading.start()].strip(" ,")) or _after_heading(name[heading.end() :])
    if len(name) > _LONGEST_LINE or not _court_word().search(folded(name)) or folded(name) in _TOO_GENERAL:
        return None
    ends_open = name.split()[-1] in in_any_language("function_words")
    if ends_open or any(kinds_in(name)) or re.search(r", ?[a-zà-ÿ]|\d", name):
        return None
    most_small = 0 if "Court" in name.split() else _MOST_SMALL_WORDS  # English names have capitals throughout
    is_heading = sum(word.islower() and word not in _SMALL for word in name.split()) <= most_small
    return name if is_heading and not _NOT_ITS_NAME.search(re.sub(r"(?i)\bof justice\b", "", name)) else None


def _after_heading(rest: str) -> str:
    """The court in "ARRÊT DE LA COUR DE CASSATION, CHAMBRE CIVILE". In small letters, such a line may cite another."""
    words = re.split(r"[,(]", rest)[0].split() if rest.isupper() else []
    return " ".join(dropwhile(lambda word: folded(word) in in_any_language("function_words"), words))


def _with_divisions(name: str, below: list[str]) -> str:
    parts = [name]
    for line in below:
        if re.match(r"(?i)\(?on (?:an )?appeal", line) or len(parts) > _MOST_DIVISIONS:
            break
        if _DIVISION.match(line) and line.strip("()").lower() not in name.lower():
            parts.append(line[1:-1] if line[0] == "(" and line.count(")") == 1 else _LEADING.sub("", line))
    return re.sub(r", [Ff]or the ", " for the ", ", ".join(map(_in_title_case, parts)))


def _in_title_case(name: str) -> str:
    """For English alone: other languages have rules of their own."""
    is_english = re.search(r"COURT|TRIBUNALS?\b(?! D[EOU])|DIVISION|CHAMBER|AUTHORITY|APPEALS| OF | LIST\b", name)
    if not is_english or not name.replace("ChD", "").isupper():
        return name

    def cased(word: re.Match[str]) -> str:
        if word[0] in ("KBD", "QBD", "ChD", "UK"):
            return word[0]
        return word[0].lower() if word.start() and word[0].lower() in _SMALL else word[0].capitalize()

    return re.sub(r"[^\s(),]+", cased, name)


def _european_court(cover: Cover) -> str | None:
    """These call themselves only "the Court"."""
    opening = cover.top[:8]
    if any(line.startswith(("CASE OF ", "AFFAIRE ")) for line in opening) and "STRASBOURG" in cover.top[:14]:
        return "European Court of Human Rights"
    case = next(filter(None, map(_UNION_CASE.match, opening)), None)
    if case and any(kinds_in(" ".join(opening[:3])[:120])):
        return COURT_OF_JUSTICE if case[1] == "C" else GENERAL_COURT
    return None


@cache
def _court_word() -> re.Pattern[str]:
    names = sorted(in_any_language("courts"))
    whole = "|".join(re.escape(name).replace("'", "['’]") for name in names if name[0] != "-")
    ends = "|".join(name[1:] for name in names if name[0] == "-")
    return re.compile(rf"(?:\b(?:{whole})|{ends})\b")
