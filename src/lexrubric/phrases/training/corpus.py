"""Checking indexed judgments before a model is trained or scored on them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.text.language import with_detected_language


def with_gold(document: Document) -> Document:
    """Without the catchphrases that hold no word, such as the blank after a last separator."""
    return replace(
        document, catchphrases=tuple(phrase for phrase in document.catchphrases if re.search(r"[^\W_]", phrase))
    )


def prepare(items: Iterable[Document | Failure]) -> tuple[list[Document], list[Failure]]:
    """The judgments that have text and catchphrases, each with its language, and the inputs that failed."""
    judgments, failures, skipped = [], [], []
    for item in items:
        if isinstance(item, Failure):
            failures.append(item)
        elif (judgment := with_gold(item)).catchphrases and judgment.text.strip():
            judgments.append(with_detected_language(judgment))
        else:
            skipped.append(item.source or item.id)
    if failures and not judgments:
        raise UsageError(f"No document can be used. The first failure: {failures[0]}", code="no-answers")
    if not judgments:
        raise UsageError(
            'No document has both text and catchphrases. Give a corpus with a "catchphrases" list in each.',
            code="no-answers",
        )
    if skipped:
        log.warning(f"Skipped {len(skipped)} documents with no text or no catchphrases; the first is {skipped[0]}.")
    if not any(judgment.lang for judgment in judgments):
        raise UsageError(
            'The language of these judgments cannot be told. Give each record a "lang", such as "en".',
            code="unknown-language",
        )
    return judgments, failures
