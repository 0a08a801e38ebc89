"""The several ways in which corpora and catalogues name a language."""

import re
from functools import lru_cache

# ISO 639-2. Where a language has two codes, libraries use the first and the EU the second.
_CODES = (
    "bg:bul ca:cat cs:cze:ces da:dan de:ger:deu el:gre:ell en:eng es:spa et:est fi:fin fr:fre:fra ga:gle hr:hrv hu:hun "
    "it:ita lt:lit lv:lav mt:mlt nl:dut:nld pl:pol pt:por ro:rum:ron sk:slo:slk sl:slv sv:swe"
)
_THREE_LETTERS = {entry[:2]: entry[3:].split(":") for entry in _CODES.split()}
_ENGLISH_NAMES = (
    "af:Afrikaans am:Amharic ar:Arabic as:Assamese az:Azerbaijani ba:Bashkir be:Belarusian bg:Bulgarian bn:Bengali "
    "bo:Tibetan br:Breton bs:Bosnian ca:Catalan co:Corsican cs:Czech cy:Welsh da:Danish de:German dv:Dhivehi "
    "dz:Dzongkha el:Greek en:English eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish fj:Fijian "
    "fo:Faroese fr:French fy:Frisian ga:Irish gd:Gaelic gl:Galician gu:Gujarati gv:Manx ha:Hausa he:Hebrew hi:Hindi "
    "hr:Croatian ht:Haitian hu:Hungarian hy:Armenian id:Indonesian ig:Igbo is:Icelandic it:Italian iu:Inuktitut "
    "ja:Japanese jv:Javanese ka:Georgian kk:Kazakh kl:Greenlandic km:Khmer kn:Kannada ko:Korean ku:Kurdish ky:Kyrgyz "
    "la:Latin lb:Luxembourgish lg:Ganda ln:Lingala lo:Lao lt:Lithuanian lv:Latvian mg:Malagasy mi:Maori mk:Macedonian "
    "ml:Malayalam mn:Mongolian mr:Marathi ms:Malay mt:Maltese my:Burmese nb:Bokmål ne:Nepali nl:Dutch nn:Nynorsk "
    "no:Norwegian oc:Occitan om:Oromo or:Odia pa:Punjabi pl:Polish ps:Pashto pt:Portuguese qu:Quechua rm:Romansh "
    "ro:Romanian ru:Russian rw:Kinyarwanda sa:Sanskrit se:Sami si:Sinhala sk:Slovak sl:Slovenian sm:Samoan sn:Shona "
    "so:Somali sq:Albanian sr:Serbian st:Sesotho sv:Swedish sw:Swahili ta:Tamil te:Telugu tg:Tajik th:Thai tk:Turkmen "
    "tl:Tagalog tr:Turkish tt:Tatar ug:Uyghur uk:Ukrainian ur:Urdu uz:Uzbek vi:Vietnamese xh:Xhosa yi:Yiddish "
    "yo:Yoruba zh:Chinese zu:Zulu "
)
_NAMES = {entry[:2]: entry[3:] for entry in _ENGLISH_NAMES.split()}
_CODES_BY_NAME = {name.lower(): code for code, name in _NAMES.items()} | {
    long: code for code, longs in _THREE_LETTERS.items() for long in longs
}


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
    return _CODES_BY_NAME.get(code)


def language_name(code: str) -> str:
    """In English, or the code itself for a language that is not listed."""
    return _NAMES.get(code, code)
