"""What a vocabulary file may leave unsaid: its concepts' ids, its own name, and the language of its labels."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice

from lexrubric.messages import log
from lexrubric.text.folding import composed
from lexrubric.text.language import detect_language, language_name
from lexrubric.text.language_codes import language_code
from lexrubric.thesaurus.vocabulary import EUROVOC_URI

_NAMESPACE = re.compile(r".*[/#:](?=.)|")
_EUROVOC_SHARE = 0.95  # of the concepts; an institution may add a few of its own
_DETECTED_FROM = 500  # labels


def common_namespace(uris: Iterable[str]) -> str:
    """The start that most URIs share. A concept's id is its URI without it."""
    starts = Counter(found[0] for uri in uris if (found := _NAMESPACE.match(uri)))
    return max(starts, key=starts.__getitem__, default="")


def vocabulary_name(uris: Collection[str], file_name: str) -> str:
    """A vocabulary that only borrows some of EuroVoc's concepts is not EuroVoc, whatever its file is called."""
    if sum(uri.startswith(EUROVOC_URI) for uri in uris) > _EUROVOC_SHARE * len(uris):
        return "EuroVoc"
    stem = re.sub(r"(\.[A-Za-z]+)+$", "", file_name) or "vocabulary"
    return f"{stem}-local" if stem.casefold() == "eurovoc" else stem


def primary_language(tag: str) -> str:
    """`en` for `en-GB` or `eng`, as `--lang` is read: documents are told apart by language, not by region."""
    return language_code(tag) or re.split("[-_]", tag.strip().lower())[0]


def clean_label(label: str) -> str:
    return " ".join(composed(label).replace("\0", "").split())


def language_of_untagged(labels: Collection[str], file_name: str, fallback: str = "en") -> str:
    lang = detect_language(". ".join(islice(labels, _DETECTED_FROM))) or fallback
    log.warning(
        f"{file_name}: labels with no language tag ({len(labels):,}) were read as {language_name(lang)} ({lang}). "
        "If that is wrong, use `lexrubric thesaurus import --lang`."
    )
    return lang
