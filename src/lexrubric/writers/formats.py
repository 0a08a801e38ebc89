"""The output formats: what each can hold, and which suffix asks for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, Literal

from lexrubric.document import Failure, Result
from lexrubric.errors import UsageError

Kind = Literal["concepts", "catchphrases", "matches", "text"]
"""The field that a command fills. `read` fills none, and gives the text."""

Outcomes = Iterable[Result | Failure]
KINDS: tuple[Kind, ...] = ("concepts", "catchphrases", "matches", "text")
COMPRESSIONS = (".gz", ".xz")


@dataclass(frozen=True)
class Format:
    function: str  # "module:function" below `writers`, imported when first used
    media_type: str
    suffixes: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = KINDS
    shows_text: bool = False  # needs the document's text, whatever the kind

    @property
    def writer(self) -> Callable[[Outcomes, BinaryIO, Kind], None]:
        module, function = self.function.split(":")
        return getattr(import_module(f"lexrubric.writers.{module}"), function)


_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "table": Format("terminal:write_table", "text/plain", (".txt",), shows_text=True),
    "jsonl": Format("jsonl:write_jsonl", "application/jsonl", (".jsonl", ".ndjson", "")),
    "json": Format("json:write_json", "application/json", (".json",)),
    "csv": Format("csv:write_csv", "text/csv", (".csv",)),
    "csv-semicolon": Format("csv:write_semicolon_csv", "text/csv"),
    "tsv": Format("csv:write_tsv", "text/tab-separated-values", (".tsv",)),
    "xlsx": Format("xlsx:write_xlsx", _SPREADSHEET, (".xlsx",)),
    "turtle": Format("turtle:write_turtle", "text/turtle", (".ttl",)),
    "akn": Format("akn:write_akn", "application/akn+xml", (".akn", ".akn.xml"), ("concepts", "catchphrases")),
    "marcxml": Format("marc:write_marcxml", "application/marcxml+xml", (".marcxml", ".marc.xml", ".mrcx")),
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
        raise UsageError(f"The format {name} has no place for {kind}. Choose from {others}.", code="wrong-format")
    return FORMATS[name]


def kind_of(result: Result) -> Kind:
    return next((kind for kind in KINDS[:-1] if getattr(result, kind) is not None), "text")
