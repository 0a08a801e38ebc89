"""Cellar's address, and its names for languages, acts and types of document."""

import re

from lexrubric.errors import InputError
from lexrubric.text.language import checked_language
from lexrubric.text.language_codes import eu_code
from lexrubric.text.languages import OFFICIAL_LANGUAGES

DEFAULT_ENDPOINT = "https://publications.europa.eu"
DEFAULT_RATE = 2.0  # requests a second, redirects included; the service publishes no limit

LANGUAGES = {lang: eu_code(lang) for lang in OFFICIAL_LANGUAGES}

# Sector, year and type letters. What follows varies: 0679, 0600R(01), 0679-20160504, /TXT, 2366POL_258600.
_CELEX = re.compile(r"[0-9CE][0-9]{4}[A-Z/][0-9A-Z()/_.-]{0,60}")


def checked_celex(number: str) -> str:
    celex = number.strip().upper().removeprefix("CELEX:").strip()
    if not _CELEX.fullmatch(celex):
        raise InputError(f"{number[:80]!r} is not a CELEX number. Give one such as 32016R0679.", code="bad-celex")
    return celex


def official_language(given: str) -> str:
    return checked_language(given, LANGUAGES, "EUR-Lex") or "en"


def checked_type(code: str) -> str:
    if not re.fullmatch(r"[A-Z][A-Z0-9_]*", kind := code.strip().upper()):
        raise InputError(
            f"{code!r} is not a type of document. Give a code such as REG, DIR, DEC or REG_IMPL.", code="bad-option"
        )
    return kind
