"""Bringing an index of an earlier format up to date, from the texts that it holds."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lexrubric.document import Document
from lexrubric.errors import LexrubricError
from lexrubric.messages import log, track
from lexrubric.precedents.admission import Admitted
from lexrubric.precedents.catalogue import (
    CATALOGUE,
    FORMAT_VERSION,
    UPGRADE,
    Tag,
    catalogue,
    create_catalogue,
    format_of,
    reporting_damage,
)
from lexrubric.precedents.entries import add_all
from lexrubric.precedents.index import Index
from lexrubric.precedents.tags import Tagger, tags_of_phrases
from lexrubric.precedents.writer import Writer, locked
from lexrubric.text.language import with_detected_language


def upgrade_if_possible(folder: Path, tagger: Tagger) -> None:
    """For a reader. An index that cannot be changed now, such as one on a read-only disk, is searched as it is."""
    if not _is_current(folder):
        try:
            with locked(folder, create=False):
                upgrade(folder, tagger, None)
        except LexrubricError as error:
            log.warning(
                f"The index is searched without citations, areas and other languages until it is upgraded. {error}"
            )


def upgrade(folder: Path, tagger: Tagger, jobs: int | None) -> None:
    """For the holder of the lock. The new index is built apart, and replacing the catalogue is the one switch."""
    if _is_current(folder):
        return
    log.info(f"Upgrading the index at {folder} from its stored texts. That is needed only once.")
    scratch = folder / UPGRADE
    try:
        with reporting_damage(folder):
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            create_catalogue(scratch)
            shutil.copymode(folder / CATALOGUE, scratch / CATALOGUE)  # whoever could read it still can
            _fill(Writer(scratch), Index(folder), tagger, jobs)  # not kept, or Windows could not delete its files
            for segment in scratch.glob("*.postings"):
                segment.replace(folder / segment.name)
            (scratch / CATALOGUE).replace(folder / CATALOGUE)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    with suppress(LexrubricError):
        Writer(folder)  # which clears the earlier segments away


def _is_current(folder: Path) -> bool:
    with catalogue(folder) as database:
        return format_of(database) == FORMAT_VERSION


def _fill(new: Writer, old: Index, tagger: Tagger, jobs: int | None) -> None:
    rows = old.select("SELECT key, origin, checksum, tagged_by FROM documents ORDER BY key")
    earlier = {new.new_key(): row for row in rows}

    def admitted() -> Iterator[Admitted]:
        for key, (old_key, origin, checksum, _) in earlier.items():
            document = old.stored([old_key], with_text=True)[old_key].document
            yield Admitted(with_detected_language(document), key, origin, checksum)

    def tagging(chunk: Sequence[Admitted], documents: Sequence[Document]) -> list[tuple[str, list[Tag]]]:
        tagged = []
        for one, document, areas in zip(chunk, documents, tagger.area_tags(documents), strict=True):
            old_key, *_, tagged_by = earlier[one.key]
            tags = [
                Tag(*row)
                for row in old.select("SELECT kind, value, label FROM tags WHERE key = ? ORDER BY rowid", old_key)
            ]
            phrases = tags_of_phrases(
                new.analyzer, [tag.label for tag in tags if tag.kind == "catchphrase"], document.lang
            )
            tagged.append((tagged_by, [*phrases, *(tag for tag in tags if tag.kind == "concept"), *areas]))
        return tagged

    add_all(new, track(admitted(), "Documents", len(rows)), tagging, jobs)
