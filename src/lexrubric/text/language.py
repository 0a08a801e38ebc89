"""Telling which language a document is in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

import pycld2

from lexrubric.document import Document
from lexrubric.errors import InputError, UsageError
from lexrubric.text.language_codes import language_code

OFFICIAL_LANGUAGES = (
    *("bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "ga", "hr"),
    *("hu", "it", "lt", "lv", "mt", "nl", "pl", "pt", "ro", "sk", "sl", "sv"),
)

_SAMPLE = 600  # characters from each of three places: a cover page or an annex may be in another language
_LONG_SAMPLE = 20_000
_REJECTED_BY_CLD2 = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")


def language_name(code: str) -> str:
    return next((name.title() for name, known in pycld2.LANGUAGES if known == code), code)


def detect_language(text: str, expected: Collection[str] = OFFICIAL_LANGUAGES) -> str | None:
    """The language of `text`, or None when it is too short or too mixed to tell."""
    if len(text) > 3 * _SAMPLE:
        text = " ".join(text[at : at + _SAMPLE] for at in (0, len(text) // 4, len(text) // 2))
    text = _REJECTED_BY_CLD2.sub(" ", text)
    sure, _, guesses = pycld2.detect(text, isPlainText=True)
    code = guesses[0][1]
    # The detector's Bosnian and Latin-script Serbian are often Croatian, the one of the three that is official.
    if code in ("bs", "sr") and "hr" in expected and code not in expected and not re.search("[а-я]", text):
        return "hr"
    return code if sure and code != "un" else None


def language_shares(text: str, candidates: Iterable[str]) -> dict[str | None, float]:
    """How much of a text is in each candidate language, most first. None stands for the rest."""
    guesses = pycld2.detect(_REJECTED_BY_CLD2.sub(" ", text[:_LONG_SAMPLE]), isPlainText=True, bestEffort=True)[2]
    found, known = {code: percent for _, code, percent, _ in guesses}, {code for _, code in pycld2.LANGUAGES}
    percents: dict[str | None, int] = {}
    for candidate in candidates:
        if (code := language_code(candidate)) not in known:
            raise UsageError(f"{candidate!r} is not a language that can be detected. Give a code such as en or fr.")
        percents[candidate] = found.get(code, 0)
    percents[None] = max(0, 100 - sum(percents.values()))
    return {code: percent / 100 for code, percent in sorted(percents.items(), key=lambda pair: -pair[1])}


def checked_language(lang: str | None, supported: Collection[str] | None = None) -> str | None:
    """The code of a language that the user named, such as "en" for "EN-gb". None is passed on."""
    if not lang:
        return None
    # A language with no two-letter code, such as Inari Sámi, goes by its three letters.
    code = language_code(lang) or lang.strip().lower()
    if not re.fullmatch("[a-z]{2,3}", code):
        raise UsageError(f"{lang!r} is not a language code. Give one such as en or fr.")
    if supported is not None and code not in supported:
        raise UsageError(
            f"The model takes only {', '.join(sorted(supported))}, not {language_name(code)}. Choose one of those."
        )
    return code


def with_detected_language(document: Document) -> Document:
    """The document with its own language, else the one detected, else none."""
    return document if document.lang else replace(document, lang=detect_language(_whole(document)))


def with_language(document: Document, supported: Collection[str], override: str | None = None) -> Document:
    """The document with its language settled: the caller's, else its own, else the one detected.

    Raises InputError for a language outside `supported`. Text too short to tell is taken for the first
    supported language, with a note if that was a choice.
    """
    lang = override or document.lang or detect_language(_whole(document), supported)
    if lang is None:
        lang = next(iter(supported))
        note = f"too short to tell its language, so read as {language_name(lang)}. Give --lang if that is wrong."
        return replace(document, lang=lang, notes=(*document.notes, note) if len(supported) > 1 else document.notes)
    if lang not in supported:
        raise InputError(
            f"the text is in {language_name(lang)} ({lang}), and the model takes only {', '.join(sorted(supported))}. "
            "Use a model trained on that language, or give --lang if the language is mistaken."
        )
    return document if lang == document.lang else replace(document, lang=lang)


def _whole(document: Document) -> str:
    return f"{document.title}\n{document.text}"
