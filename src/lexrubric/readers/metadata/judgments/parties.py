"""The name of a case from the block of its parties: the first on each side, as a citation gives them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from lexrubric.readers.metadata.judgments.court import names_court
from lexrubric.readers.metadata.judgments.cover import RULE, is_prose
from lexrubric.readers.metadata.judgments.name_line import FIRST_ROLES, LONGEST_NAME_LINE, ROLES, SECOND_ROLES, is_name
from lexrubric.text.folding import folded
from lexrubric.text.languages import in_any_language

_LONGEST_PARTY = 200


class _Kind(Enum):
    BETWEEN = auto()
    NAME = auto()
    ROLE = auto()  # such as "First Defendant"
    VERSUS = auto()
    AND = auto()  # may stand between the sides, or between parties on one side
    OTHER = auto()


class _Part(NamedTuple):
    kind: _Kind
    text: str = ""


_ROLE_AT_END = re.compile(rf"(?i)(?:^|(?<=[ .…(\[–—-])(?<!public ))[(\[]?{ROLES}[)\]]?[ ,.;:]*$")
_ROLE_WORD = re.compile(rf"{FIRST_ROLES}|{SECOND_ROLES}|interven|part")  # a quick test before the slow one
_LABELLED_PARTY = re.compile(
    rf"(?i)(?:first )?(?:(?P<first>{FIRST_ROLES})|{SECOND_ROLES})(?:s|\(s\))? ?: ?(?P<name>.*)"
)
_BETWEEN = re.compile(
    r"(?i)(?:(?:and )?(?:in the (?:matter|proceedings|appeal) )?between\b|in the (?:cause|petition of|appeal by)\b|"
    r"parties:?$)[ :;/–-]*"
)
_LEADS_TO_PARTIES = re.compile(
    r"(?i)\b(?:proceedings(?: brought by| against)?|nell[ae] caus[ae]|nei procedimenti|nel procedimento|"
    r"dans la procédure|in dem verfahren)$"
)
_OTHER_PARTY = re.compile(
    r"(?i)(?:the )?other part(?:y|ies) to the proceedings being|procedimento in cui l['’e] ?altr[ae] part"
)
_NO_PARTY = re.compile(
    r"(?i)^\W*(?:before|coram|representation|appearances?|counsel|heard|hearing|date|judge?ment|decision|approved|"
    r"(?:and )?in the matter|on appeal|neutral|case n|no\.|for the (?:\w+ )?(?:" + f"{FIRST_ROLES}|{SECOND_ROLES}))|"
    r"(?:lord|lady|mrs?|ms|chief|hon\S*) justice|\bjudge\b(?! of)|honourable|\bhhj\b|jurisdiction$|division\)?$|"
    r"instructed by|transcri|\d/\d|\b[KQ]C\b|^\(?sitting|\w\W+JJ?\.?$|"
    r"(?:\b(?:act|rules|regulations|order|of|term)|[,./)-]|\d\w* \w+) ?(?:19|20)\d\d$"
)
_NUMBER = re.compile(r"(?:\(\d{1,2}\)|(?<![\w.])(?<!No )\d{1,2}[.)](?!\d)|\((?:first|second|third)\)) ?", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?i)(?:\b(?:of|for|the|and|in|on|de|du|des)|[&–-]|[’']s)$")
_FINISHES = re.compile(
    r"(?i)(?:of|for|&)\b|(?:\(\w+\) )?(?:(?:and )?(?:limited|ltd|plc|llp|inc|company|council|trust|department|"
    r"authority|corporation|board|foundation|borough|others|another|customs|revenue|police|affairs|nhs)\b\.? ?)+$"
)
_ON_APPLICATION = re.compile(
    r"(?i)^(?:(?:the|her majesty the|his majesty the) (?:queen|king)|regina|rex|"
    r"r\.?),? ?[(–-]? ?(?:on (?:the )?application of|oao)\b[ :–-]*"
)
_DESCRIPTION = re.compile(r", (?!and\b|et al)(?=[a-zà-ÿ]+ )|,? \((?:by|a (?:child|minor|protected)|anonymity)\b")
_START_OF_ROLE = re.compile(r" (?:1 ?st|First)$")  # with "Respondent" on the next line
_COMPOSITION = re.compile(r"(?:THE|LA|IL|DER|DAS|LE) [A-Z ]{4,14}(?:\([^()]*\))?,$")  # "THE COURT (First Chamber),"


def listed_parties(lines: list[str], *, is_judgment: bool) -> str | None:
    """Unless the text is known to be a judgment, the block needs both "Between" and the parties' roles."""
    if not is_judgment and not any(map(_BETWEEN.match, lines)):
        return None
    return _from_block(list(_until_block_ends(_parts(lines))), is_judgment)


def parties_in_luxembourg(lines: list[str]) -> str | None:
    """The Union's courts also hear "proceedings brought by" one party, with no other side."""
    parts = list(_parts(list(takewhile(lambda line: not _COMPOSITION.match(line), lines))))
    return _from_block(parts, True) or (_first_party(_side_above(parts)) if _Part(_Kind.BETWEEN) in parts else None)


def _until_block_ends(parts: Iterator[_Part]) -> Iterator[_Part]:
    """Reading stops at the first other line after "Between" and both sides' roles, since lines are slow to tell."""
    has_begun, roles = False, ""
    for part in parts:
        yield part
        has_begun = has_begun or part.kind == _Kind.BETWEEN
        if has_begun and part.kind == _Kind.ROLE:
            roles += part.text.lower()
        elif part.kind == _Kind.OTHER and re.search(FIRST_ROLES, roles) and re.search(SECOND_ROLES, roles):
            return


def _parts(lines: list[str]) -> Iterator[_Part]:
    """What each line is. One line may hold several parts, as "BETWEEN A LTD Claimant" does."""
    for line in lines:
        if _LEADS_TO_PARTIES.search(line[-40:]) or re.match(r"(?:APPEAL|ACTION) (?:under|for)|avente ad oggetto", line):
            yield _Part(_Kind.BETWEEN)
            continue
        if _OTHER_PARTY.match(line):
            yield _Part(_Kind.VERSUS)
            continue
        line = re.sub(r" ?\((?:Case )?[CT][-‑–]\d+/\d\d[^()]*\)", "", line[:LONGEST_NAME_LINE])
        if between := _BETWEEN.match(line):
            yield _Part(_Kind.BETWEEN)
            line = line[between.end() :]
        pieces = re.split(
            r"(?i)((?:^| )[-–—] ?(?:and|v|vs) ?[-–—](?: |$)|^-(?:and|v)-|^AND:? (?-i:(?=[A-Z(]))| v\.$|^v\. )", line
        )
        for piece in filter(None, map(str.strip, pieces)):
            yield from _parts_of_piece(piece)


def _parts_of_piece(piece: str) -> Iterator[_Part]:
    word = folded(piece[:20]).strip("-–—_.:; ")
    if word == "and":
        yield _Part(_Kind.AND)
    elif word in in_any_language("versus") and piece != "C":
        yield _Part(_Kind.VERSUS)
    elif _ROLE_WORD.search(piece[-20:].lower()) and (role := _ROLE_AT_END.search(piece, max(0, len(piece) - 90))):
        if (name := piece[: role.start()].rstrip(" .…–—-")) and not re.search(r"(?i)\b(?:the|for|of)$", name):
            yield from _parts_of_piece(name)
        elif name:
            yield _Part(_Kind.OTHER)
            return
        yield _Part(_Kind.ROLE, role[0])
    elif (
        piece == RULE
        or _NO_PARTY.search(_DESCRIPTION.split(piece)[0][:_LONGEST_PARTY])
        or not any(map(str.isalpha, piece))
    ):
        yield _Part(_Kind.OTHER, piece)
    else:
        yield _Part(_Kind.NAME, piece)


def _from_block(parts: list[_Part], is_judgment: bool) -> str | None:
    """The parties stand one below the other, with "v" or "and" between the sides."""
    kinds = [part.kind for part in parts]
    for at in (*_dividers(kinds), *_roles_between_names(parts)):
        sides = _side_above(parts[:at]), list(takewhile(_is_party, _from_first_name(parts[at + 1 :])))
        first, second = (_first_party(side, is_one=_has_singular_role(side, parts)) for side in sides)
        if not first or not second:
            continue
        signs = (_Kind.ROLE in kinds[max(0, at - 1) : at + 4], _Kind.BETWEEN in kinds[:at])
        if all(signs) or (is_judgment and (any(signs) or (is_name(first) and is_name(second)))):
            return f"{first} v {second}"
    return None


def _has_singular_role(side: list[_Part], parts: list[_Part]) -> bool:
    """Then its lines are one long name, and not a list of parties."""
    below = next((below for part, below in pairwise(parts) if side and part is side[-1]), None)
    return below is not None and below.kind == _Kind.ROLE and not re.search(r"(?i)s\b|\d|first", below.text)


def _dividers(kinds: list[_Kind]) -> Iterator[int]:
    """The places that may divide the sides, the likeliest first."""
    for at, kind in enumerate(kinds):
        if kind == _Kind.VERSUS or (kinds[at - 1 : at + 1] == [_Kind.ROLE, _Kind.AND] and not _has_versus(kinds[at:])):
            yield at
    after_between = kinds.index(_Kind.BETWEEN) if _Kind.BETWEEN in kinds else len(kinds)
    yield from [at for at in range(after_between, len(kinds)) if _ends_side(kinds[at - 1], kinds[at])][:1]
    for at in range(1, len(kinds) - 2):
        if kinds[at - 1 : at + 3] == [_Kind.NAME, _Kind.AND, _Kind.NAME, _Kind.ROLE]:
            yield at


def _ends_side(above: _Kind, kind: _Kind) -> bool:
    return kind == _Kind.AND or (kind == _Kind.ROLE and above != _Kind.BETWEEN)


def _roles_between_names(parts: list[_Part]) -> Iterator[int]:
    """Some covers have no divider: "A APPELLANT" stands above "B RESPONDENT". Lists of counsel use no capitals."""
    for at in range(1, len(parts) - 2):
        first, role, second, other_role = parts[at - 1 : at + 3]
        if first.kind == second.kind == _Kind.NAME and role.kind == other_role.kind == _Kind.ROLE:
            yield from [at] if role.text.isupper() and role.text != other_role.text else []


def _has_versus(kinds: list[_Kind]) -> bool:
    """Before the block ends."""
    return _Kind.VERSUS in takewhile(lambda kind: kind not in (_Kind.OTHER, _Kind.BETWEEN), kinds)


def _is_party(part: _Part) -> bool:
    return part.kind == _Kind.NAME


def _from_first_name(parts: list[_Part]) -> list[_Part]:
    """A table may put a role, or a rule, before the name."""
    skipped = len(list(takewhile(lambda part: part.kind == _Kind.ROLE or part.text == RULE, parts[:2])))
    return parts[skipped:]


def _side_above(parts: list[_Part]) -> list[_Part]:
    """The names from "Between" on; or, without that word, those nearest to the divider."""
    between = max((at for at, part in enumerate(parts) if part.kind == _Kind.BETWEEN), default=None)
    if between is not None and (names := list(takewhile(_is_party, _from_first_name(parts[between + 1 :])))):
        return names
    upwards = _from_first_name(parts[::-1])
    names = list(takewhile(lambda part: _is_party(part) and not names_court(part.text), upwards))[::-1]
    numbered = [at for at, part in enumerate(names) if _NUMBER.match(part.text) or _ON_APPLICATION.match(part.text)]
    start = numbered[0] if numbered else len(names) - 1
    while start > 0 and (_continues(names[start - 1].text, names[start].text) or _is_crown(names[start - 1].text)):
        start -= 1
    return names[max(start, 0) :]


def _is_crown(line: str) -> bool:
    return bool(_ON_APPLICATION.match(f"{line} on the application of") or _ON_APPLICATION.fullmatch(line))


def _first_party(side: list[_Part], *, is_one: bool = False) -> str | None:
    lines = [part.text for part in side]
    crown = _ON_APPLICATION.match(" ".join(lines))
    if crown:
        lines = _without_start(lines, crown.end())
    if not lines:
        return None
    party, is_list = lines[0], any(map(_NUMBER.match, lines[1:])) and bool(_NUMBER.match(lines[0]))
    for line in lines[1:]:
        goes_on = (is_list or is_one) and line[0] != "(" and line not in party
        if _NUMBER.match(line) or not (goes_on or _continues(party, line)):
            break
        party += f" {line}"
    party = next(filter(None, map(str.strip, _NUMBER.split(party))), "")
    party = _START_OF_ROLE.sub("", _DESCRIPTION.split(party)[0]).removesuffix(" and").strip(" ,;:–-")
    if party.count(")") > party.count("("):
        party = party.removesuffix(")")
    if not party or len(party) > _LONGEST_PARTY or (is_prose(party) and not is_name(party)):
        return None
    return f"R (on the application of {party})" if crown else party


def _without_start(lines: list[str], characters: int) -> list[str]:
    """The lines less so many characters of them, counted as if spaces joined them."""
    rest = "\n".join(lines)[characters:].lstrip(") \n")
    return rest.split("\n") if rest else []


def _continues(start: str, line: str) -> bool:
    is_open = start.count("(") > start.count(")")
    return bool(
        is_open
        or _UNFINISHED.search(start)
        or _FINISHES.match(line)
        or line.lower().lstrip("(–- ").startswith("on the app")
    )


def labelled_parties(lines: list[str]) -> str | None:
    """Tribunals write "Claimant: A" and "Respondent: B", and later name their lawyers in the same way."""
    sides: dict[bool, str] = {}
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if re.match(r"(?i)representation|appearances|counsel|solicitors", line):
            break
        if label := _LABELLED_PARTY.fullmatch(line):
            names = takewhile(_is_party, _parts([label["name"], below] if label["name"] else [below]))
            if party := _first_party([name for name in names if not name.text.endswith(":")]):
                sides.setdefault(bool(label["first"]), party)
    if len(sides) == 2:
        return f"{sides[True]} v {sides[False]}"
    return None if any(line.lower().startswith("respondent") for line in lines) else sides.get(True)
