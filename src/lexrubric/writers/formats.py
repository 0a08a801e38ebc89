"""The output formats: what each can hold, and which suffix asks for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

from lexrubric.document import Failure, Result
from lexrubric.errors import UsageError, needs_extra

if TYPE_CHECKING:
    from lexrubric.readers.corpora.rows import Row

Kind = Literal["concepts", "catchphrases", "matches", "headnote", "audit", "case", "text"]
"""The field that a command fills. `show` fills `links` for a "case". `read` fills none, and gives the text."""

Outcomes = Iterable[Result | Failure]
# The first that a result has is its kind: a headnote comes with catchphrases, and an audit may come with concepts.
KINDS: tuple[Kind, ...] = ("headnote", "audit", "concepts", "catchphrases", "matches", "case", "text")
_IN_CATALOGUES: tuple[Kind, ...] = ("headnote", "concepts", "catchphrases", "matches", "text")
COMPRESSIONS = (".gz", ".xz")


@dataclass(frozen=True)
class Format:
    function: str  # "module:function" below `writers`, imported when first used
    media_type: str
    suffixes: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = KINDS
    shows_text: bool = False  # needs the document's text, whatever the kind
    keeps_columns: bool = False  # can give the user's own table back
    binary: bool = False

    @property
    def writer(self) -> Callable[[Outcomes, BinaryIO, Kind], None]:
        module, function = self.function.split(":")
        return getattr(import_module(f"lexrubric.writers.{module}"), function)


_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "table": Format("terminal:write_table", "text/plain", (".txt",), shows_text=True),
    "jsonl": Format("jsonl:write_jsonl", "application/jsonl", (".jsonl", ".ndjson", ""), keeps_columns=True),
    "json": Format("jsonl:write_json", "application/json", (".json",), keeps_columns=True),
    "csv": Format("csv:write_csv", "text/csv", (".csv",), keeps_columns=True),
    "csv-semicolon": Format("csv:write_semicolon_csv", "text/csv", keeps_columns=True),
    "tsv": Format("csv:write_tsv", "text/tab-separated-values", (".tsv",), keeps_columns=True),
    "xlsx": Format("xlsx:write_xlsx", _SPREADSHEET, (".xlsx",), keeps_columns=True, binary=True),
    "parquet": Format(
        "frames:write_parquet", "application/vnd.apache.parquet", (".parquet",), keeps_columns=True, binary=True
    ),
    "turtle": Format("turtle:write_turtle", "text/turtle", (".ttl",), _IN_CATALOGUES),
    "akn": Format(
        "akn:write_akn", "application/akn+xml", (".akn", ".akn.xml"), ("headnote", "concepts", "catchphrases")
    ),
    "marcxml": Format(
        "marc:write_marcxml", "application/marcxml+xml", (".marcxml", ".marc.xml", ".mrcx"), _IN_CATALOGUES
    ),
    "html": Format("report:write_report", "text/html", (".html", ".htm"), shows_text=True),
}


def format_of(path: Path) -> str:
    """The format that a file's suffix names."""
    path = Path(path.name.lower())
    path = Path(path.stem) if path.suffix in COMPRESSIONS else path
    for name, format in FORMATS.items():
        if path.suffix in format.suffixes or "".join(path.suffixes[-2:]) in format.suffixes:
            return name
    choice = (
        "--format akn or --format marcxml" if path.suffix == ".xml" else f"--format with one of {', '.join(FORMATS)}"
    )
    raise UsageError(
        f"The suffix {path.suffix} does not say which format to write.", f"Give {choice}.", code="unknown-format"
    )


def checked(name: str, kind: Kind | None) -> Format:
    if name not in FORMATS:
        raise UsageError(f"There is no format {name!r}. Choose from {', '.join(FORMATS)}.", code="unknown-format")
    if kind and kind not in FORMATS[name].kinds:
        others = ", ".join(other for other, format in FORMATS.items() if kind in format.kinds)
        what = {"case": "a case's links", "audit": "an audit"}.get(kind, kind)
        raise UsageError(f"The format {name} has no place for {what}. Choose from {others}.", code="wrong-format")
    if name == "parquet":
        with needs_extra("parquet"):
            import_module("pyarrow")
    return FORMATS[name]


def kind_of(result: Result) -> Kind:
    return next(
        (kind for kind in KINDS[:-1] if getattr(result, "links" if kind == "case" else kind) is not None), "text"
    )


def kept_row(outcome: Result | Failure) -> "Row | None":
    """The row of the user's table that an outcome is for, if the columns are being kept."""
    source: Any = outcome.source if isinstance(outcome, Failure) else outcome.document.source
    return source if hasattr(source, "cells") else None
