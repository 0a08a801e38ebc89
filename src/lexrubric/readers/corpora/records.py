"""From a corpus's record, be it a JSON object or a table's row, to a document."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexrubric.document import Document, Failure, Source
from lexrubric.errors import InputError
from lexrubric.readers import limits
from lexrubric.readers.corpora.headers import NAMES, date_headers, header_key
from lexrubric.readers.corpora.rows import Linked
from lexrubric.readers.corpora.values import date_in, is_path, labels_in, may_be_path, name_in, text_in
from lexrubric.readers.metadata.completion import completed
from lexrubric.readers.origin import Columns
from lexrubric.text.language_codes import language_code

_NOT_FOLLOWED = "names a file, and an upload reads no other files. Upload the files themselves."
_SENTENCE_SPACES = 5

Record = Mapping[str, Any]


class Layout:
    """Which of a record's keys holds each field. It is worked out once for all records with the same keys."""

    def __init__(self, headers: Iterable[str], columns: Columns) -> None:
        self.headers = list(headers)
        self._by_key = {header_key(header): header for header in reversed(self.headers)}
        self.missing: list[str] = []  # columns that the user named and the record lacks
        texts: list[str | None] = [columns.text] if isinstance(columns.text, str) else [*columns.text]
        self.texts = [found for name in texts or [None] if (found := self._find("text", name))]
        # Both stand in for an empty text, unless the user has said which column that is.
        self._other_texts = [] if texts else self._all("text")[1:]
        self.summaries = [] if texts else self._all("summary")
        self.path = self._find("path", columns.path) if columns.path else None
        self.title = self._find("title", columns.title)
        self.id = self._find("id", columns.id)
        self.labels = self._find("labels", columns.labels)
        self.catchphrases = self._find("catchphrases", columns.catchphrases)
        self.cites, self.lang, self.court, self.citation = map(self._find, ("cites", "lang", "court", "citation"))
        self.identifier = self._find("identifier")
        self.dates, self.published = ([self._by_key[key] for key in keys] for keys in date_headers(self._by_key))
        self.commas = True  # a comma may part two labels; False where the corpus uses another mark
        self.day_first: dict[str, bool | None] = {}  # for each column of dates, where a table's other rows show it

    def _all(self, field: str) -> list[str]:
        return [self._by_key[key] for key in NAMES[field] if key in self._by_key]

    def _find(self, field: str, named: str | None = None) -> Any:
        if named is None:
            return next(iter(self._all(field)), None)
        if (header := named if named in self.headers else self._by_key.get(header_key(named))) is None:
            self.missing.append(named)
        return header

    def can_read(self, records: Iterable[Record]) -> bool:
        """Titles or summaries alone make a corpus too, unless sentences stand beside them that may be the text."""
        if self.missing or self.texts or self.path:
            return not self.missing
        known = {self.title, self.labels, self.catchphrases, self.court, *self.summaries, *self._all("details")}
        others = (str(value) for record in records for value in _unknown_values(record, known))
        sentences = (value for value in others if value.count(" ") > _SENTENCE_SPACES and not may_be_path(value))
        return bool(self.title or self.summaries) and not any(sentences)

    def path_columns(self, records: Sequence[Record]) -> list[str]:
        """The columns that hold nothing but names of files."""

        def holds_paths(header: str) -> bool:
            filled = [str(value).strip() for record in records if (value := record.get(header))]
            return bool(filled) and all(may_be_path(value) and not value.startswith("http") for value in filled)

        return [header for header in self.headers if header != self.id and holds_paths(header)]

    def ask_for(self, field: str, noun: str) -> InputError:
        found = ", ".join(repr(header[:40]) for header in self.headers[:100]) or "none"
        listing = f"The {noun}s are: {found}."
        if self.missing:
            return InputError(f"has no {noun} {self.missing[0]!r}. {listing}", code="missing-column")
        return InputError(
            f"cannot tell which {noun} holds the {field}. {listing}",
            f"Name it with --{field}-column.",
            code="missing-column",
        )

    def document(self, record: Record, fallback_id: str, source: Source) -> Document | Failure:
        """The hot path of every batch: a record with plain values must cost next to nothing."""
        get = record.get
        path = name_in(get(self.path)) if self.path else None
        id = name_in(get(self.id)) or path or fallback_id
        try:
            text, title = "" if path else self._text(record), text_in(get(self.title)).strip()
            if not path:
                self._check(text, title)
            lang = get(self.lang)
            document = Document(
                text,
                title,
                id,
                language_code(str(lang)) if lang else None,
                self._first_date(record, self.dates),
                name_in(get(self.identifier)) if self.identifier else None,
                labels_in(get(self.labels), self.commas) if self.labels else (),
                labels_in(get(self.catchphrases), False) if self.catchphrases else (),
                labels_in(get(self.cites), self.commas) if self.cites else (),
                source,
                court=name_in(get(self.court)) if self.court else None,
                citation=name_in(get(self.citation)) if self.citation else None,
            )
        except InputError as error:
            return Failure.of(error, id, source)
        if path:
            return Linked(id, source, _NOT_FOLLOWED, "path-not-followed", record=document, path=path)
        document = completed(document)
        if self.published and not document.date:
            return replace(document, date=self._first_date(record, self.published))
        return document

    def _text(self, record: Record) -> str:
        if text := text_in(record.get(self.texts[0])) if len(self.texts) == 1 else _joined(record, self.texts):
            return text
        others = (text_in(record.get(key)) for key in self._other_texts)
        return next(filter(None, others), "") or _joined(record, self.summaries)

    def _first_date(self, record: Record, keys: Sequence[str]) -> str | None:
        for key in keys:
            if date := date_in(record.get(key), self.day_first.get(key)):
                return date
        return None

    def _check(self, text: str, title: str) -> None:
        if not text or text.isspace():
            if self.path:
                raise InputError(f"has no path under {self.path!r}. Fill it in or remove it.", code="empty")
            if not title:
                raise InputError("has neither text nor title. Fill it in or remove it.", code="empty")
        elif len(text) > limits.CHARACTERS:
            raise limits.too_many("characters", limits.CHARACTERS)
        elif self.texts and is_path(text):
            raise paths_as_text(self.texts[0], text)


def paths_as_text(header: str, example: str) -> InputError:
    """The files are read only when the user asks, since a sheet from elsewhere could name any file on this computer."""
    if example.startswith("http"):
        return InputError(
            f"{header!r} holds an address, not a text. Download the document and give its file.", code="path-as-text"
        )
    return InputError(
        f"{header!r} holds the path of a file ({example[:80]}), not a text.",
        f'To read the files, give --path-column "{header}".',
        code="path-as-text",
    )


def _unknown_values(record: Record, known: Iterable[str]) -> Iterable[Any]:
    """A value that a nested record has under two keys is known by either."""
    values = [record.get(key) for key in known]
    return (value for value in record.values() if value not in values)


def _joined(record: Record, keys: Sequence[str]) -> str:
    return "\n".join(filter(None, (text_in(record.get(key)) for key in keys)))
