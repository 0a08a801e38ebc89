"""From a corpus's record, be it a JSON object or a table's row, to a document."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.decoding import composed
from lexrubric.readers.metadata.title import find_title
from lexrubric.readers.origin import Columns
from lexrubric.text.language_codes import language_code

# The headers that name each field, without case, accents, spaces or punctuation. Earlier ones win.
_HEADERS = {
    "text": "text fulltext documenttext body content contents maintext texte texteintegral testo texto tekst volltext "
    "inhalt inhoud contenu contenuto contenido conteudo tresc teksti tekstas teksts besedilo szoveg текст κειμενο",
    "title": "title documenttitle titre intitule titolo titulo titel tytul tytuł nazev nazov naslov otsikko pealkiri "
    "pavadinimas nosaukums titlu titolu teideal cim заглавие τιτλος oggetto",
    "id": "id documentid docid celex celexid celexnumber celexno ecli identifier identifiant identificativo "
    "identificador kennung caseid",
    "labels": "labels subjecturis subjects eurovoc eurovocconcepts eurovocids eurovocdescriptors eurovocterms concepts "
    "descriptors descripteurs descrittori descriptores deskriptoren descriptoren label",
    "catchphrases": "catchphrases catchwords keyphrases",
    "identifier": "identifier celex ecli",
    "cites": "cites",
    "lang": "lang language langue lingua idioma sprache taal",
    "date": "date documentdate datum data fecha year annee anno ano jahr jaar",
}


def header_key(header: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", header.casefold())))


class Layout:
    """Which of a record's keys holds each field. It is worked out once for all records with the same keys."""

    def __init__(self, headers: Iterable[str], columns: Columns) -> None:
        self.headers = list(headers)
        self._by_key = {header_key(header): header for header in reversed(self.headers)}
        self.missing: list[str] = []  # columns that the user named and the record lacks
        texts: list[str | None] = [columns.text] if isinstance(columns.text, str) else [*columns.text]
        self.texts = [found for name in texts or [None] if (found := self._find("text", name))]
        self.title = self._find("title", columns.title)
        self.id = self._find("id", columns.id)
        self.labels = self._find("labels", columns.labels)
        self.catchphrases = self._find("catchphrases", columns.catchphrases)
        self.cites, self.lang, self.date = (self._find(field, None) for field in ("cites", "lang", "date"))
        self.identifier = self._find("identifier", None)
        self.commas = True  # a comma may part two labels; False where the corpus uses another mark

    def _find(self, field: str, named: str | None) -> Any:
        if named is None:
            return next((self._by_key[key] for key in _HEADERS[field].split() if key in self._by_key), None)
        if (header := named if named in self.headers else self._by_key.get(header_key(named))) is None:
            self.missing.append(named)
        return header

    def has_titles_alone(self, records: Iterable[Mapping[str, Any]]) -> bool:
        """A list of titles is a corpus too, unless sentences stand beside them that may be the text."""
        known = (self.title, self.labels, self.catchphrases)
        others = (value for record in records for key, value in record.items() if key not in known)
        return bool(self.title) and not any(str(value).count(" ") > 5 for value in others)

    def ask_for(self, field: str, noun: str) -> InputError:
        problem = (
            f"has no {noun} {self.missing[0]!r}" if self.missing else f"cannot tell which {noun} holds the {field}"
        )
        remedy = "" if self.missing else f" Name it with --{field}-column."
        found = ", ".join(repr(header[:40]) for header in self.headers[:100]) or "none"
        return InputError(f"{problem}.{remedy} The {noun}s are: {found}.")

    def document(self, record: Mapping[str, Any], fallback_id: str, source: str) -> Document | Failure:
        """The hot path of every batch: a record with plain values must cost next to nothing."""
        get = record.get
        id = get(self.id)
        id = ("" if id is None else str(id).strip()) or fallback_id
        try:
            text = _text(get(self.texts[0])) if len(self.texts) == 1 else self._joined(record)
            title = _text(get(self.title))
            if not title and (not text or text.isspace()):
                raise InputError("has neither text nor title. Fill it in or remove it.")
            if len(text) > limits.CHARACTERS:
                raise limits.too_many("characters", limits.CHARACTERS)
            lang, date = get(self.lang), get(self.date)
            return Document(
                text,
                title or find_title(text),
                id,
                language_code(str(lang)) if lang else None,
                _iso_date(str(date)[:41]) if date else None,
                (str(get(self.identifier) or "").strip() or None) if self.identifier else None,
                _listed(get(self.labels), self.commas) if self.labels else (),
                _listed(get(self.catchphrases), False) if self.catchphrases else (),
                _listed(get(self.cites), self.commas) if self.cites else (),
                source,
            )
        except InputError as error:
            return Failure(id, source, str(error))

    def _joined(self, record: Mapping[str, Any]) -> str:
        return "\n".join(filter(None, (_text(record.get(key)) for key in self.texts)))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return composed(value)
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return composed("\n".join(value))
    if value is None:
        return ""
    raise InputError(f"its text or title is {str(value)[:40]}, not a string. Mend or remove it.")


def _listed(value: Any, commas: bool) -> tuple[str, ...]:
    if not isinstance(value, list):
        return () if value is None else split_labels(value if isinstance(value, str) else _label(value), commas)
    return tuple([item if type(item) is str else _label(item) for item in value if item is not None])


def _label(item: Any) -> str:
    if isinstance(item, dict) and (
        name := item.get("uri") or item.get("id") or item.get("label") or item.get("phrase")
    ):
        return str(name)
    if isinstance(item, dict | list):
        raise InputError(f"{str(item)[:40]} is not a label. Give a list of ids, URIs or terms.")
    return str(item)


def split_labels(cell: str, commas: bool) -> tuple[str, ...]:
    """The labels in one cell. Spaces part only ids and URIs, since a term may hold them."""
    cell = composed(cell.strip())
    if cell.startswith("[") and cell.endswith("]"):  # a list as JSON or pandas writes it
        return tuple("".join(item) for item in re.findall(r"""'([^']*)'|"([^"]*)"|([^\s,'"]+)""", cell[1:-1]))
    parts = re.split(r"[\s,;|]+", cell)
    if not all(re.fullmatch(r"\d*|c_\w+|<?(?:https?|urn):\S+", part) for part in parts):
        parts = re.split(r"[;|\n\t]", cell)
        if commas and len(parts) == 1:
            parts = cell.split(",")
    return tuple(part.strip() for part in parts if part.strip())


@lru_cache(maxsize=4096)
def _iso_date(given: str) -> str | None:
    """Of a date such as 01/02/2024, whose day and month cannot be told apart, only the year is kept."""
    if len(given) > 40:  # "data" is a date only in some languages
        return None
    if match := re.match(r"\s*(\d{4}-\d\d-\d\d)", given):
        return match[1]
    from lexrubric.readers.metadata.dates import find_date

    year = re.search(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)", given)
    return find_date(given) or (year[0] if year else None)
