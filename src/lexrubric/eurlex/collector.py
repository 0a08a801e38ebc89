"""From a selection of acts to a corpus, with every act either collected or accounted for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

import xxhash

from lexrubric.document import Document, Source
from lexrubric.errors import InputError
from lexrubric.eurlex.client import Client, Unavailable
from lexrubric.eurlex.metadata import BATCH, Act, Version, describe, from_notice
from lexrubric.eurlex.store import SKIPPED, Skip, Store
from lexrubric.eurlex.texts import NoText, fetch_text
from lexrubric.messages import log, track

UNKNOWN = "unknown CELEX number"
FAILURES_IN_A_ROW = 3  # then the fault is the service's, not a document's
_FORMATS_TRIED = "+2"  # raise it when more formats can be read, so that texts that were missing are asked for again


@dataclass
class Summary:
    """One run. Each selected act counts once for each language, under one of the four headings."""

    folder: Path
    collected: int = 0
    known: int = 0  # already in the folder
    skipped: Counter[str] = field(default_factory=Counter)  # by reason; the service has nothing to give
    failed: Counter[str] = field(default_factory=Counter)  # by cause; the next run tries these again

    @property
    def ok(self) -> bool:
        """Whether nothing failed, and every number that was asked for exists."""
        return not self.failed and UNKNOWN not in self.skipped

    def __str__(self) -> str:
        line = f"Collected {self.collected:,} new documents in {self.folder}; {self.known:,} were there already."
        if self.skipped:
            reasons = ", ".join(f"{reason} ({count:,})" for reason, count in self.skipped.most_common())
            line += f" Skipped {self.skipped.total():,}: {reasons}."
        return line + (f" Those left out are named in {self.folder / SKIPPED}." if self.skipped or self.failed else "")


@dataclass
class Collector:
    client: Client
    store: Store
    languages: Sequence[str]
    summary: Summary
    retry_skipped: bool = False
    _failures_in_a_row: int = 0

    def collect(self, numbers: Iterable[str]) -> None:
        wanted = filter(self._is_wanted, track(numbers, "Acts"))
        while batch := list(islice(wanted, BATCH)):
            acts: dict[str, Act | None] = {**describe(self.client, batch, self.languages)}
            for celex in batch:
                for lang in self.languages:
                    if not self.store.has(celex, lang):
                        self._collect_version(celex, acts, lang)
            self.store.commit()

    def _is_wanted(self, celex: str) -> bool:
        if not self.store.is_first_mention(celex):
            return False
        known = sum(self.store.has(celex, lang) for lang in self.languages)
        self.summary.known += known
        return known < len(self.languages)

    def _collect_version(self, celex: str, acts: dict[str, Act | None], lang: str) -> None:
        earlier = self.store.earlier_skip(celex, lang)
        try:
            if celex not in acts:
                acts[celex] = from_notice(self.client, celex, self.languages)
                if acts[celex] is None:
                    log.error(f"Cellar has no act {celex}. Check the CELEX number.")
            outcome = self._obtain(acts[celex], lang, earlier)
        except Unavailable as error:
            self.store.skip(celex, lang, Skip(str(error)))
            self.summary.failed[str(error)] += 1
            # Documents that failed before do not count, or three broken ones would bar the way for good.
            self._failures_in_a_row += earlier is None
            if self._failures_in_a_row == FAILURES_IN_A_ROW:
                raise
            return
        if isinstance(outcome, Skip):
            self.store.skip(celex, lang, outcome)
            self.summary.skipped[outcome.reason] += 1
        else:
            self.store.add(outcome)
            self.summary.collected += 1
            self._failures_in_a_row = 0

    def _obtain(self, act: Act | None, lang: str, earlier: Skip | None) -> dict[str, object] | Skip:
        if act is None:
            return Skip(UNKNOWN)
        if not act.indexed:
            return Skip("marked as not to be indexed")
        if not act.concepts:
            return Skip("no EuroVoc concepts")
        if (version := act.versions.get(lang)) is None:
            return Skip("not in this language")
        # A missing text is asked for again only when the service lists other files for it.
        files = xxhash.xxh3_64_hexdigest(repr(sorted((key, sorted(x)) for key, x in version.files.items())).encode())
        files += _FORMATS_TRIED
        if earlier and earlier.files == files and not self.retry_skipped:
            return earlier
        try:
            found = _document(self.client, act, lang)
        except NoText as error:
            return Skip(str(error), files)
        record = {"id": found.id, "lang": lang, "year": found.year, "date": found.date, "types": sorted(act.types)}
        known = {key: value for key, value in record.items() if value is not None}
        return known | {"title": found.title, "text": found.text, "labels": found.labels}


def fetch_one(celex: str, lang: str, endpoint: str) -> Document:
    with closing(Client(endpoint, attempts=4)) as client:
        act = describe(client, [celex], [lang]).get(celex)
        with suppress(NoText):
            if act is None or lang in act.versions or not act.indexed:
                return _document(client, act or Act(celex), lang)
    if act is None:
        raise InputError(f"Cellar has no act {celex}. Check the CELEX number.", code="unknown-act")
    raise InputError(f"Cellar has {celex}, but no text of it in {lang!r}.", "Try another --lang.", code="no-text")


def _document(client: Client, act: Act, lang: str) -> Document:
    version = act.versions.get(lang, Version())
    found = fetch_text(client, act.celex, lang, version)
    return replace(
        found,
        title=max(sorted(version.titles), key=len, default=found.title),
        id=act.celex,
        identifier=act.celex,
        lang=lang,
        date=min(act.dates, default=None),
        labels=tuple(sorted(act.concepts)),
        source=Source(f"celex:{act.celex}"),
    )
