"""Keeping only the cases of some years or courts, or with some catchphrases, concepts or areas of law."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.precedents.catalogue import Kind
from lexrubric.precedents.index import Index, Snapshot
from lexrubric.precedents.options import SimilarOptions
from lexrubric.precedents.tags import concept_id, plain_forms
from lexrubric.text.folding import folded
from lexrubric.text.years import parse_years
from lexrubric.thesaurus.opening import opened
from lexrubric.thesaurus.vocabulary import term_key

_COURTS_NAMED = 8  # in a message


@dataclass(frozen=True)
class Narrowing:
    """A match must have one value from each set of `tags`, and be of one of the courts and years."""

    tags: Sequence[tuple[Kind, Collection[str]]] = ()
    courts: Collection[str] | None = None
    years: Collection[int] | None = None

    def allowed(self, index: Index, snapshot: Snapshot) -> np.ndarray:
        allowed = np.ones(len(snapshot.keys), bool)
        for kind, values in self.tags:
            allowed &= np.isin(snapshot.keys, index.keys_tagged(kind, values))
        if self.courts is not None:
            allowed &= np.isin(
                snapshot.keys, [key for court in self.courts for key in index.keys_where("court", court)]
            )
        if self.years is not None:
            allowed &= np.isin(snapshot.years, list(self.years))
        return allowed


def narrowing_of(options: SimilarOptions) -> Narrowing:
    index, years = options.index, options.years
    if years is not None:
        years = parse_years(str(years)) if isinstance(years, str | int) else list(years)
        _warn_of(int((index.snapshot().years == 0).sum()), "date", "year")
    tags: list[tuple[Kind, Collection[str]]] = [
        *(("catchphrase", _catchphrases(index, phrase)) for phrase in options.catchphrases),
        *(("concept", _concepts(index, concept)) for concept in options.concepts),
        *(("area", _areas(index, area)) for area in options.areas),
    ]
    return Narrowing(tags, _courts(index, list(options.courts)) if options.courts else None, years)


def _catchphrases(index: Index, phrase: str) -> list[str]:
    """Those in the index that are this phrase or hold it, in any of its languages."""
    snapshot = index.snapshot()
    forms = {plain_forms(snapshot.analyzer, [phrase], lang)[0] for lang in {"", *snapshot.languages.tolist()}}
    if not any(form.strip() for form in forms):
        raise UsageError(f"{phrase!r} has no words, so it cannot be a catchphrase.", code="bad-option")
    _check_tagged(index, "catchphrase")
    query = "SELECT DISTINCT value FROM tags WHERE kind = 'catchphrase' AND instr(value, ?)"
    return [value for form in forms for (value,) in index.select(query, form)]


def _concepts(index: Index, concept: str) -> list[str]:
    """Those in the index that an id, a URI or a term means. They may come from another vocabulary."""
    _check_tagged(index, "concept")
    thesaurus = opened()
    known, key = concept_id(thesaurus, concept), term_key(concept)
    values = [
        value
        for value, label in _labels(index, "concept")
        if thesaurus.current(value) == known or key in (term_key(value), term_key(label))
    ]
    if not values and not known:
        message = f"{concept!r} is not a concept. Find its id with `lexrubric thesaurus search`."
        raise UsageError(message, code="unknown-concept")
    return values


def _areas(index: Index, area: str) -> list[str]:
    """By id, or by a name in any language of the index."""
    labels, wanted = _labels(index, "area"), _words(area).removesuffix(" law")
    values = [value for value, label in labels if wanted in (_words(value), _words(label).removesuffix(" law"))]
    if not values:
        held = ", ".join(sorted({value for value, _ in labels})) or "none"
        raise UsageError(f"No case in the index is in the area {area!r}. Its areas are: {held}.", code="bad-option")
    return values


def _courts(index: Index, wanted: Sequence[str]) -> list[str]:
    """The courts in the index whose names hold any of these."""
    counts = dict(index.select("SELECT court, count(*) FROM details GROUP BY court ORDER BY 2 DESC"))
    _warn_of(counts.pop(None, 0), "court", "court")
    courts = []
    for name in wanted:
        if not (found := [court for court in counts if f" {_words(name)} " in f" {_words(court)} "]):
            held = "; ".join(list(counts)[:_COURTS_NAMED]) or "none"
            raise UsageError(
                f"No case in the index is of the court {name!r}. Its courts include: {held}.", code="bad-option"
            )
        courts += found
    return courts


def _words(name: str) -> str:
    return " ".join("".join(letter if letter.isalnum() else " " for letter in folded(name)).split())


def _labels(index: Index, kind: Kind) -> list[tuple[str, str]]:
    return index.select("SELECT DISTINCT value, label FROM tags WHERE kind = ?", kind)


def _check_tagged(index: Index, kind: Kind) -> None:
    if not index.has_tags(kind):
        remedy = "Index its documents again without --text-only."
        raise UsageError(f"The index at {index.folder} has no {kind}s.", remedy, code="untagged-index")
    # The plus makes SQLite look a document's few tags up by its key, rather than all tags by their kind.
    tagged = "SELECT 1 FROM tags WHERE tags.key = documents.key AND +kind = ?"
    _warn_of(index.select(f"SELECT count(*) FROM documents WHERE NOT EXISTS ({tagged})", kind)[0][0], f"{kind}s", kind)


def _warn_of(count: int, lacking: str, narrowing: str) -> None:
    if count:
        log.warning(f"Documents with no {lacking} ({count:,}) are left out when narrowing by {narrowing}.")
