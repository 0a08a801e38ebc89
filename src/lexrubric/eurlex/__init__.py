"""Collecting labelled documents from Cellar, the Publications Office's store behind EUR-Lex."""

from lexrubric.document import Document
from lexrubric.eurlex.names import DEFAULT_ENDPOINT, checked_celex, official_language

__all__ = ["DEFAULT_ENDPOINT", "fetch_act"]


def fetch_act(celex: str, lang: str | None = None, endpoint: str | None = None) -> Document:
    """One act, in English unless `lang` says otherwise, with any concepts that it has. Raises InputError."""
    from lexrubric.eurlex.collector import fetch_one  # `--help` reads this package, and must be quick

    return fetch_one(checked_celex(celex), official_language(lang or "en"), endpoint or DEFAULT_ENDPOINT)
