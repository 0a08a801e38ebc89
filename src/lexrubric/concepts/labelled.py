"""Making a corpus fit to train on or to score: each document gets its language, and current ids as labels."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from lexrubric.batch.run import attempt
from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError
from lexrubric.messages import log, track
from lexrubric.text.language import checked_language, with_detected_language, with_language
from lexrubric.thesaurus import Thesaurus


def labelled(
    items: Iterable[Document | Failure], thesaurus: Thesaurus, languages: Sequence[str] | None, lang: str | None
) -> tuple[list[Document], list[Failure]]:
    """The documents that have labels, and what failed. `languages` are those allowed, and `lang` is that of all."""
    lang = checked_language(lang, languages)

    @cache
    def current(label: str) -> str:
        if (found := thesaurus.identify(label)) is None:
            raise InputError(
                f"{label!r} is not a concept of {thesaurus}.",
                "Correct it, or give --thesaurus with the release that the corpus was indexed with.",
                code="unknown-concept",
            )
        return thesaurus.current(found)

    def prepare(document: Document) -> Document:
        if (labels := tuple(dict.fromkeys(map(current, document.labels)))) != document.labels:
            document = replace(document, labels=labels)
        if languages:
            return with_language(document, languages, lang)
        return replace(document, lang=lang) if lang else with_detected_language(document)

    outcomes, unlabelled = [], 0
    for item in track(items, "Reading"):
        if isinstance(item, Failure) or item.labels:
            outcomes.append(item if isinstance(item, Failure) else attempt(prepare, item))
        else:
            unlabelled += 1
    documents = [item for item in outcomes if isinstance(item, Document)]
    failures = [item for item in outcomes if isinstance(item, Failure)]
    if len(failures) > len(documents):
        cause = f"{len(failures)} of {len(outcomes)} documents cannot be used. The first: {failures[0]}"
        raise UsageError(cause, code="unusable-corpus")
    if not documents:
        raise UsageError('No document has labels. Give a corpus with a "labels" list or column.', code="no-answers")
    if unlabelled:
        log.warning(f"{unlabelled} documents have no labels, and are left out.")
    # A title too short to tell its language is most likely in that of the rest.
    usual = statistics.mode([document.lang for document in documents if document.lang] or [thesaurus.main_language])
    return [document if document.lang else replace(document, lang=usual) for document in documents], failures
