"""A document's own CELEX number or ECLI, as opposed to those that it cites."""

import re

from lexrubric.readers.metadata.act_kinds import kinds_in, own_part

_YEAR = r"(?:19|20)\d\d"
_CELEX_STEMS = (
    rf"[01]{_YEAR}[A-Z]{{1,3}}\d{{0,4}}[A-Z]?(?:/[A-Z0-9]{{1,5}}){{1,5}}",  # a treaty or a part of one: 12016E/TXT
    rf"1{_YEAR}[A-Z]{{1,3}}\d{{2,4}}[A-Z]{{0,3}}",  # an article of a treaty: 12016E101
    rf"[0-9CE]{_YEAR}[A-Z]{{1,2}}\d{{3,6}}",  # sector, year, type and number: 32016R0679, 52024XC01234
    rf"C{_YEAR}/\d{{3}}[A-Z]?/\d{{2,3}}",  # a notice in the C series: C2019/123/01
)
# Any of them may go on: (01) for a second document, R(01) for a corrigendum, -20160504 for a consolidated text,
# _SUM for a judgment's summary, and POL_258600 for a national measure.
CELEX = rf"(?:{'|'.join(_CELEX_STEMS)})(?:R?\(\d{{2,3}}\)){{0,3}}(?:-\d{{8}})?(?:[A-Z]{{0,3}}_[A-Z0-9]{{1,12}})?"
ECLI = r"ECLI:[A-Z]{2}:[A-Z0-9]{1,7}:\d{4}:[A-Z0-9.]{0,24}[A-Z0-9]"

_TREATY = (
    r"(?:E[EWK]?[CGUKYZB]|C?[EU]E|[EM]S|EL|EÚ|EHS|EØF|EMÜ|ETY|EGK|EGS|EEZ|AE|KE+|ΕΕ|ΕΚ|ΕΟΚ|ЕС|ЕО|ЕИО|CFSP|PESC|GASP)"
)
_NUMBER = (
    rf"\(\s*{_TREATY}[^()]{{0,12}}\)\s*(?P<no>[^\d\s]{{1,5}} ?\.?\s*)?(\d+)/(\d+)\b(?!/)|\b(\d+)/(\d+)/{_TREATY}\b"
)


def identifier_in(*names: str) -> str | None:
    """The first identifier in the names that metadata gives a document."""
    return match[0] if (match := re.search(rf"{ECLI}|\b{CELEX}(?!\w)", " ".join(names))) else None


def find_identifier(title: str, text: str) -> str | None:
    """An identifier that stands at the head on a line of its own, else the CELEX number that the title implies."""
    if match := re.search(
        rf"(?m)^(?:EUR-Lex - |CELEX:? ?|Document )?({ECLI}|{CELEX})(?: [-—] [A-Z]{{2}}\b.*)?\s*$", text[:600]
    ):
        return match[1]
    if match := re.match(ECLI, title):
        return match[0]
    return _implied_celex(title)


def _implied_celex(title: str) -> str | None:
    """Regulations and directives have one series of numbers each, and so have decisions since 2015."""
    if "/" not in title or (named := next(kinds_in(title[:120]), None)) is None or named[0] not in "RLD":
        return None
    kind = named[0]
    if not (match := re.search(_NUMBER, own_part(title)[: named[1].end() + 45])):
        return None
    if match[4] and kind == "L":  # "76/207/EEC"
        year, number = match[4], match[5]
    elif match[2] and not match["no"] and 2015 <= int(match[2]) < 2100:  # "(EU) 2016/679"
        year, number = match[2], match[3]
    elif match[2] and kind == "R":  # "(EC) No 45/2001"
        number, year = match[2], match[3]
    else:
        return None
    year = f"19{year}" if len(year) == 2 and int(year) > 51 else year
    return f"3{year}{kind}{int(number):04}" if len(year) == 4 and 1952 < int(year) < 2100 and len(number) < 5 else None
