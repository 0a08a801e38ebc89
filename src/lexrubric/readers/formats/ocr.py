"""Reading pictures of text with Tesseract, a program that the user installs."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from lexrubric.errors import InputError
from lexrubric.parallel import thread_map
from lexrubric.readers import limits
from lexrubric.readers.formats.programs import find_program

INSTALL = (
    "Install Tesseract, the OCR program, and try again: apt install tesseract-ocr, brew install tesseract, "
    "or winget install UB-Mannheim.TesseractOCR."
)
ILLEGIBLE = (
    "in which OCR finds no legible text. If it has text, install its language for Tesseract, or scan it more sharply."
)
_PACKS = dict(
    pair.split(":")
    for pair in (
        "ar:ara bg:bul bs:bos ca:cat cs:ces cy:cym da:dan de:deu el:ell en:eng es:spa et:est eu:eus fi:fin fr:fra "
        "ga:gle gl:glg he:heb hr:hrv hu:hun is:isl it:ita ja:jpn ko:kor lb:ltz lt:lit lv:lav mk:mkd mt:mlt nb:nor "
        "nl:nld no:nor pl:pol pt:por ro:ron ru:rus sk:slk sl:slv sq:sqi sr:srp sv:swe tr:tur uk:ukr zh:chi_sim"
    ).split()
)
# To find a scan's language, one pack of each script is tried, until one reads with confidence.
_SCRIPTS = (
    ("eng", *(_PACKS[lang] for lang in "fr de es it pl nl pt cs fi".split())),
    ("ell",),
    ("bul", "rus", "ukr", "srp"),
)
_SURE = 75  # Tesseract's confidence, of 100. With the right script it is above 80, and with another below 60.
_LEGIBLE = 60
_MOST_THREADS = 4  # each runs a Tesseract, and all count towards one memory limit
_FEWEST_WORDS = 30  # on a page that tells the language, which a cover may not
_PAGES_TO_TELL = 3


class Reading(NamedTuple):
    pages: list[list[str]]  # lines; a TIFF may hold several pages
    confidence: float

    @property
    def text(self) -> str:
        return "\n".join(chain(*self.pages))


@cache
def _program() -> str | None:
    return find_program("tesseract", "Tesseract-OCR")


def is_installed() -> bool:
    return _program() is not None and bool(_installed_packs())


@cache
def _installed_packs() -> list[str]:
    listed = _run(["--list-langs"], b"").stdout.decode(errors="replace").splitlines()[1:]
    return [pack for pack in listed if pack not in ("osd", "equ")]


class Scanner:
    """Reads the pictures of one document, in the language that it is given or else finds."""

    def __init__(self, lang: str | None, cores: int) -> None:
        self._lang, self._threads = lang, min(cores, _MOST_THREADS)
        self._pack = self._pack_for(lang)
        self._guess = ""  # from pages too short to settle it

    def read(self, pictures: Iterable[bytes]) -> Iterator[list[list[str]]]:
        """The pages of each picture. One that is not legible has none."""
        pictures = iter(pictures)
        readings: list[Reading] = []
        while self._pack is None and (picture := next(pictures, None)):
            readings.append(self._find_language(picture, last_try=len(readings) + 1 == _PAGES_TO_TELL))
        for reading in chain(readings, thread_map(self._read, pictures, self._threads)):
            yield reading.pages if reading.confidence >= _LEGIBLE else []

    def advice(self) -> str:
        """What to install for a better reading, if anything."""
        from lexrubric.text.language import language_name

        if (lang := self._lang or self._guess) in _PACKS and not self._pack_for(lang):
            return (
                f" Tesseract has no {language_name(lang)}, so its letters may be wrong. Install that language: "
                f"apt install tesseract-ocr-{_PACKS[lang].replace('_', '-')}, or brew install tesseract-lang."
            )
        return ""

    @staticmethod
    def _pack_for(lang: str | None) -> str | None:
        return pack if (pack := _PACKS.get(lang or "")) in _installed_packs() else None

    def _find_language(self, picture: bytes, last_try: bool) -> Reading:
        from lexrubric.text.language import detect_language

        installed = _installed_packs()
        tried: dict[str, Reading] = {}
        firsts = (next((pack for pack in script if pack in installed), None) for script in _SCRIPTS)
        for pack in list(filter(None, firsts)) or installed[:1]:
            tried[pack] = _read(picture, pack)
            if tried[pack].confidence >= _SURE or not tried[pack].text:
                break
        best = max(tried, key=lambda pack: tried[pack].confidence)
        lang = self._lang or detect_language(tried[best].text)
        pack, self._guess = self._pack_for(lang) or best, lang or self._guess
        if last_try or (lang and len(tried[best].text.split()) >= _FEWEST_WORDS):
            self._lang, self._pack = lang, pack
        return tried[pack] if pack in tried else _read(picture, pack)

    def _read(self, picture: bytes) -> Reading:
        return _read(picture, self._pack or "")


def _read(picture: bytes, pack: str) -> Reading:
    reading = _recognised(picture, pack, "3")
    if reading.text and reading.confidence < _LEGIBLE:  # it may lie on its side or upside down, which mode 1 finds
        return max(reading, _recognised(picture, pack, "1"), key=lambda reading: reading.confidence)
    return reading


def _recognised(picture: bytes, pack: str, mode: str) -> Reading:
    done = _run(["stdin", "stdout", "-l", pack, "--psm", mode, "-c", "tessedit_create_tsv=1"], picture)
    if done.returncode:
        raise InputError("a damaged picture, which OCR cannot read. Download or scan it again.", code="damaged")
    # The columns are: level, page, block, paragraph, line, word, its box in four numbers, confidence and text.
    rows = (line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()[1:])
    words = [row for row in rows if len(row) == 12 and row[11].strip()]
    pages = [
        [" ".join(word[11] for word in line) for _, line in groupby(page, lambda word: word[2:5])]
        for _, page in groupby(words, lambda word: word[1])
    ]
    letters = sum(len(word[11]) for word in words)
    confidence = sum(float(word[10]) * len(word[11]) for word in words) / max(1, letters)
    # A hyphen that ends a line is marked as PDFium marks it.
    return Reading([[re.sub(r"(?<=\w)-$", "\ufffe", line) for line in page] for page in pages], confidence)


def _run(arguments: list[str], given: bytes) -> "subprocess.CompletedProcess[bytes]":
    # Tesseract's own threads cost far more than they gain.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    command = [_program() or "", *arguments]
    try:
        return subprocess.run(
            command, input=given, capture_output=True, env=environment, timeout=limits.PROGRAM_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise limits.too_slow(limits.PROGRAM_SECONDS) from error
