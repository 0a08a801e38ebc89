"""Opening the vocabulary that a user names, and keeping it open until its file changes."""

import os
from pathlib import Path

from lexrubric.caching import kept
from lexrubric.errors import UsageError
from lexrubric.files import FileState, file_state
from lexrubric.thesaurus.sources import load_thesaurus, shipped_replacements, shipped_thesaurus, vocabulary_file
from lexrubric.thesaurus.store import installed_names, installed_thesaurus, stored_path
from lexrubric.thesaurus.vocabulary import Thesaurus


def opened(source: str | os.PathLike[str] | Thesaurus | None = None) -> Thesaurus:
    """A vocabulary by its file or installed name; by default EuroVoc, as installed or else as shipped."""
    if isinstance(source, Thesaurus):
        return source
    if source is not None and Path(source).exists():
        return _from_file(Path(source), file_state(vocabulary_file(Path(source))))
    name = "eurovoc" if source is None else os.fspath(source).casefold()
    if name not in (known := {"eurovoc", *installed_names()}):
        message = f"{source} is neither a file nor an installed vocabulary ({', '.join(sorted(known))})."
        raise UsageError(message, code="unknown-vocabulary")
    return _installed(name, file_state(stored_path(name)))


@kept(4)
def _from_file(path: Path, state: FileState) -> Thesaurus:
    return load_thesaurus(path)


@kept(4)
def _installed(name: str, state: FileState) -> Thesaurus:
    return installed_thesaurus(name) or shipped_thesaurus().knowing((), shipped_replacements())
