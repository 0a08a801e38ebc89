"""The several ways in which corpora and catalogues name a language."""

import re
from functools import lru_cache

# ISO 639-2. Where a language has two codes, libraries use the first and the EU the second.
_CODES = (
    "bg:bul ca:cat cs:cze:ces da:dan de:ger:deu el:gre:ell en:eng es:spa et:est fi:fin fr:fre:fra ga:gle hr:hrv hu:hun "
    "it:ita lt:lit lv:lav mt:mlt nl:dut:nld pl:pol pt:por ro:rum:ron sk:slo:slk sl:slv sv:swe"
)
_THREE_LETTERS = {entry[:2]: entry[3:].split(":") for entry in _CODES.split()}


def library_code(lang: str | None) -> str:
    """As MARC and Akoma Ntoso write it."""
    return _THREE_LETTERS.get(lang or "", ["und"])[0]


def eu_code(lang: str) -> str:
    """As the Publications Office writes it."""
    return _THREE_LETTERS[lang][-1]


@lru_cache(maxsize=256)
def language_code(given: str) -> str | None:
    """ISO 639-1 for "EN", "en-GB", "eng" or "English". None for what names no language."""
    code = re.split("[-_]", given.strip().lower().rpartition("/")[2])[0]
    if len(code) == 2 and code.isalpha():
        return code
    import pycld2

    names = {name.lower(): known for name, known in pycld2.LANGUAGES if len(known) == 2}
    return (names | {long: short for short, codes in _THREE_LETTERS.items() for long in codes}).get(code)
