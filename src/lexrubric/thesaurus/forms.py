"""Opening a vocabulary file of any form, plain, compressed or zipped."""

import zipfile
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from io import BufferedReader
from pathlib import Path, PurePosixPath

import orjson
import xxhash
from pyoxigraph import RdfFormat

from lexrubric.errors import UsageError
from lexrubric.files import READ_ERRORS, open_compressed
from lexrubric.thesaurus.annif import read_table
from lexrubric.thesaurus.jsonl import read_jsonl
from lexrubric.thesaurus.skos import SkosReader
from lexrubric.thesaurus.vocabulary import Thesaurus

_XML = (".rdf", ".xml", ".owl")
_TURTLE = (".ttl", ".nt", ".n3")
_TABLES = (".tsv", ".csv", ".txt")
_LINES = (".jsonl", ".ndjson")
_FORMS = "Give SKOS (RDF/XML or Turtle), Annif's TSV or CSV, or JSON Lines."


def read_vocabulary(path: Path, lang: str | None = None) -> Thesaurus:
    """The file as it stands, with its odd links. `lang` is the language of labels that carry no tag."""
    try:
        thesaurus = _read(path, lang)
    except SyntaxError as error:
        cause = " ".join(str(error.msg).split())[:200]
        raise UsageError(f"{path} is not valid RDF ({cause}). {_FORMS}", code="bad-vocabulary") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.", code="bad-encoding") from error
    except (*READ_ERRORS, zipfile.BadZipFile, RuntimeError) as error:  # RuntimeError: a zip with a password
        cause = getattr(error, "strerror", None) or str(error)
        raise UsageError(
            f"Cannot read the thesaurus {path}: {cause}. Check the path and the file.", code="unreadable"
        ) from error
    if not any(concept.labels for concept in thesaurus.concepts.values()):
        raise UsageError(f"{path} holds no concept with a label. {_FORMS}", code="bad-vocabulary")
    return thesaurus if thesaurus.version else replace(thesaurus, version=_checksum(thesaurus))


def _read(path: Path, lang: str | None) -> Thesaurus:
    skos = SkosReader()
    tables = []
    statements = False
    for suffix, stream in _parts(path):
        if stream.peek().startswith(BOM_UTF8):
            stream.read(len(BOM_UTF8))
        if suffix in _TABLES + _LINES:
            tables.append((suffix, stream.read()))
            continue
        is_xml = suffix in _XML or stream.peek(64).lstrip().startswith((b"<?xml", b"<rdf:", b"<!"))
        # Relative URIs resolve against a fixed base, so that ids do not depend on where the file lies.
        skos.read(stream, RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE, "file:///")
        statements = True
    if statements or not tables:
        return skos.thesaurus(path.name, lang)
    if len(tables) > 1:
        raise UsageError(
            f"{path} holds {len(tables)} tables. Unpack it, and give the one that is the vocabulary.",
            code="bad-vocabulary",
        )
    suffix, content = tables[0]
    text = content.decode("utf-8")
    return read_jsonl(text, path) if suffix in _LINES else read_table(text, path.name, lang)


def _parts(path: Path) -> Iterator[tuple[str, BufferedReader]]:
    """The file, or each member of a zip that may hold a vocabulary, with the suffix that tells its form."""
    if not zipfile.is_zipfile(path) and path.suffix.lower() != ".zip":
        with open_compressed(path) as stream:
            name = path.name.lower().removesuffix(".gz").removesuffix(".xz")
            yield PurePosixPath(name).suffix, BufferedReader(stream)  # type: ignore[arg-type]
        return
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            member = PurePosixPath(name.lower())
            if member.suffix in (*_XML, *_TURTLE, *_LINES, ".tsv", ".csv") and not member.name.startswith("."):
                with archive.open(name) as packed:
                    yield member.suffix, BufferedReader(packed)  # type: ignore[arg-type]


def _checksum(thesaurus: Thesaurus) -> str:
    """Stands in for the version of a file that names no release."""
    return xxhash.xxh32_hexdigest(orjson.dumps(list(thesaurus.concepts.values())))
