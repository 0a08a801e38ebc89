"""Settling which language a document is in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from lexrubric.document import Document
from lexrubric.errors import InputError, UsageError
from lexrubric.text.language_codes import language_code, language_name
from lexrubric.text.languages import OFFICIAL_LANGUAGES

__all__ = [
    "OFFICIAL_LANGUAGES",
    "checked_language",
    "detect_language",
    "language_name",
    "language_shares",
    "with_detected_language",
    "with_language",
]


def detect_language(text: str, expected: Collection[str] = OFFICIAL_LANGUAGES) -> str | None:
    """The language of `text`, or None when it is too short or too mixed to tell. A close call goes to `expected`."""
    from lexrubric.text.detection import likeliest_language  # it loads NumPy

    return likeliest_language(text, tuple(expected))


def language_shares(text: str, candidates: Iterable[str]) -> dict[str | None, float]:
    """How much of a text is in each candidate language, most first. None stands for the rest."""
    from lexrubric.text.detection import detectable_language, shares_of

    codes = {}
    for candidate in candidates:
        if not (code := detectable_language(language_code(candidate))):
            raise UsageError(
                f"{candidate!r} is not a language that can be detected. Give a code such as en or fr.",
                code="unsupported-language",
            )
        codes[candidate] = code
    found = shares_of(text, tuple(codes.values()))
    shares: dict[str | None, float] = {candidate: round(found[code], 4) for candidate, code in codes.items()}
    shares[None] = round(max(0.0, 1 - sum(found.values())), 4)
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))


def checked_language(
    lang: str | None, supported: Collection[str] | None = None, taker: str = "The model"
) -> str | None:
    """The code of a language that the user named, such as "en" for "EN-gb". None is passed on.

    `taker` names what takes only the `supported` languages, for the message.
    """
    if not lang:
        return None
    # A language with no two-letter code, such as Inari Sámi, goes by its three letters.
    code = language_code(lang) or lang.strip().lower()
    if not re.fullmatch("[a-z]{2,3}", code):
        raise UsageError(f"{lang!r} is not a language code. Give one such as en or fr.", code="bad-option")
    if supported is not None and code not in supported:
        raise UsageError(
            f"{taker} takes only {', '.join(sorted(supported))}, not {language_name(code)}. Choose one of those.",
            code="unsupported-language",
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
        note = f"too short to tell its language, so read as {language_name(lang)}. Name the language if that is wrong."
        return replace(document, lang=lang, notes=(*document.notes, note) if len(supported) > 1 else document.notes)
    if lang not in supported:
        raise InputError(
            f"the text is in {language_name(lang)} ({lang}), and the model takes only {', '.join(sorted(supported))}.",
            "Use a model trained on that language, or give --lang if the language is mistaken.",
            code="unsupported-language",
        )
    return document if lang == document.lang else replace(document, lang=lang)


def _whole(document: Document) -> str:
    return f"{document.title}\n{document.text}"
