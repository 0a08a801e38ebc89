"""The default engine as a stored model: its manifest, and a ranker for each of its languages."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NotRequired, TypedDict

from lexrubric.caching import kept
from lexrubric.errors import ModelError
from lexrubric.models import SHIPPED, Manifest, StoredModel, load, prefixed, under
from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.constants import Constants
from lexrubric.phrases.language import Language
from lexrubric.phrases.language_data import Traits
from lexrubric.phrases.ranking.court import Court
from lexrubric.phrases.ranking.forest import Forest
from lexrubric.phrases.ranking.general import General
from lexrubric.phrases.ranking.history import History
from lexrubric.phrases.ranking.ranker import Ranker
from lexrubric.text.analyzer import Analyzer


class CourtEntry(TypedDict):
    judgments: int
    borrows: bool
    familiarity: float
    wary: bool
    features: Sequence[str]
    language: NotRequired[str]  # a version-1 court serves all of its model's languages
    system: NotRequired[str]
    ordering: NotRequired[Sequence[str]]  # the features of its second forest


class GeneralEntry(TypedDict):
    offset: float
    features: Sequence[str]


class RankerManifest(Manifest):
    """A version-1 model lacks the last three, and has one set of word statistics for all of its languages."""

    courts: list[CourtEntry]
    general: GeneralEntry
    analyzer: NotRequired[dict[str, Any]]
    constants: NotRequired[dict[str, Any]]
    traits: NotRequired[dict[str, dict[str, Any]]]  # by language


class Engine:
    """A language is opened when its first text comes, so that a model of many costs no more than a model of one."""

    def __init__(self, stored: StoredModel[RankerManifest]) -> None:
        manifest = stored.manifest
        self.stored: StoredModel[Any] = stored
        self._manifest = manifest
        self._analyzer = Analyzer.from_settings(manifest.get("analyzer"))
        self._constants = Constants.from_settings(manifest.get("constants"))
        forest = Forest.stored("general", manifest["general"]["features"], stored.arrays)
        self.general = General(forest, self._constants, manifest["general"]["offset"])
        self._ranker = kept()(self._open)
        self._ranker(manifest["languages"][0])

    def __reduce__(self) -> tuple[type, tuple[StoredModel[Any]]]:
        """For the workers of a cluster."""
        return Engine, (self.stored,)

    def in_language(self, lang: str) -> Ranker:
        try:
            return self._ranker(lang)
        except (IndexError, KeyError, TypeError, ValueError) as error:
            raise ModelError(
                f"The model's part for {lang} is damaged ({error}). Copy it again.", code="damaged"
            ) from error

    def _open(self, lang: str) -> Ranker:
        manifest, arrays = self._manifest, self.stored.arrays
        own, traits = (under(lang, arrays), manifest["traits"][lang]) if "traits" in manifest else (arrays, {})
        language = Language.stored(own, self._analyzer, lang, Traits(**traits), self._constants)
        courts = []
        for number, entry in enumerate(manifest["courts"]):
            if entry.get("language", lang) == lang:
                own = under(f"court{number}", arrays)
                forest = Forest.stored("ranker", entry["features"], own)
                ordering = Forest.stored("ordering", entry["ordering"], own) if "ordering" in entry else None
                habits = entry["familiarity"], entry["wary"], entry.get("system", "")
                courts.append(Court(language, History(own), forest, ordering, *habits))
        return Ranker(language, courts, self.general)


def restore(stored: StoredModel[RankerManifest]) -> Engine:
    return Engine(stored)


def to_stored(
    languages: Mapping[str, Language], courts: Sequence[Court], general: General
) -> StoredModel[RankerManifest]:
    """The reverse of `restore`. The first language is the one for a text that is too short to tell."""
    arrays, entries = general.forest.arrays("general"), []
    for lang, language in languages.items():
        arrays |= prefixed(lang, language.arrays())
    for number, court in enumerate(courts):
        arrays |= prefixed(f"court{number}", {**court.history.arrays, **court.forest.arrays("ranker")})
        entries.append(
            CourtEntry(
                language=court.language.grammar.lang or "",
                system=court.system,
                judgments=court.history.case_count,
                borrows=court.history.borrows,
                familiarity=court.familiarity,
                wary=court.wary,
                features=court.forest.features,
            )
        )
        if court.ordering:
            arrays |= prefixed(f"court{number}", court.ordering.arrays("ordering"))
            entries[-1]["ordering"] = court.ordering.features
    analyzers = {lang: language.grammar.analyzer for lang, language in languages.items()}
    rules = tuple((lang, analyzer.rules(lang)) for lang, analyzer in analyzers.items())
    manifest = RankerManifest(
        task="catchphrases",
        engine="ranker",
        languages=list(languages),
        analyzer=replace(next(iter(analyzers.values())), languages=rules).to_settings(),
        constants=general.constants.to_settings(),
        traits={lang: asdict(language.grammar.traits) for lang, language in languages.items()},
        courts=entries,
        general=GeneralEntry(offset=general.offset, features=general.forest.features),
    )
    return StoredModel(manifest, arrays)


def shipped_background(lang: str) -> Background:
    """What the model that ships knows of a language's words, for other engines' lists to be edited with."""
    return restore(load(SHIPPED / "catchphrases")).in_language(lang).background
