"""Annif's two vocabulary tables: TSV in one language, and CSV with a column for each language."""

import csv
import io
import re
from collections.abc import Mapping

from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.thesaurus.naming import (
    clean_label,
    common_namespace,
    language_of_untagged,
    primary_language,
    vocabulary_name,
)
from lexrubric.thesaurus.vocabulary import Concept, Thesaurus

_URI = re.compile(r"<?([A-Za-z][\w+.-]*:[^\s<>]+)>?")
_HEADER = re.compile(r"""^[ \t,;]*(?:[^\r\n]*?[,;\t] *)?"?uri"? *(?:[,;\t]|$)""", re.IGNORECASE | re.MULTILINE)
_LABEL_COLUMN = re.compile(r"label(?:[_ -](\w[\w-]*))?")

Row = tuple[int, str, dict[str, str]]  # line number, URI, labels by language ("" where the file names none)


def read_table(text: str, file_name: str, lang: str | None) -> Thesaurus:
    """Either form, told apart by the CSV's header. A row with no label is a retired concept."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    header = _HEADER.search(text)
    try:
        rows = _rows_under(header, file_name) if header else _rows_without_header(text)
    except csv.Error as error:
        raise UsageError(
            f"{file_name} is not a table ({error}). Check its quotation marks.", code="bad-vocabulary"
        ) from error
    untagged = [labels[""] for _, _, labels in rows if labels.get("")]
    labelled = _by_uri(rows, file_name)
    lang = lang or (language_of_untagged(untagged, file_name) if untagged else "")
    namespace = common_namespace(labelled)
    concepts = {}
    for uri, terms in labelled.items():
        preferred = {tag or lang: texts[0] for tag, texts in terms.items()}
        others = {tag or lang: texts[1:] for tag, texts in terms.items() if len(texts) > 1}
        concept = Concept(uri.removeprefix(namespace), uri, preferred, others, deprecated=not preferred)
        concepts[concept.id] = concept
    return Thesaurus(vocabulary_name(labelled, file_name), "", concepts)


def _rows_without_header(text: str) -> list[Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if cells := [_unquoted(cell.strip()) for cell in line.strip().split("\t") if line.strip()]:
            rows.append((number, cells[0], {"": clean_label("".join(cells[1:2]))}))
    return rows


def _unquoted(cell: str) -> str:
    """Annif's TSV has no quoting, but a spreadsheet adds it on saving."""
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def _rows_under(header: re.Match[str], file_name: str) -> list[Row]:
    table, skipped = header.string[header.start() :], header.string.count("\n", 0, header.start())
    delimiter = max(",;\t", key=table.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(table), delimiter=delimiter, skipinitialspace=True)
    names = [name.strip().lower() for name in next(reader)]
    languages = {
        at: primary_language(found[1] or "")
        for at, name in enumerate(names)
        if (found := _LABEL_COLUMN.fullmatch(name))
    }
    if not languages or "uri" not in names:
        raise UsageError(
            f"{file_name} has no label column. The header needs `uri` and columns such as `label_en`.",
            code="bad-vocabulary",
        )
    rows = []
    for cells in reader:
        line = skipped + reader.line_num
        if any(cell.strip() for cell in cells[len(names) :]):
            raise UsageError(
                f"{file_name}, line {line}: more cells than columns. Quote labels that hold {delimiter!r}.",
                code="bad-vocabulary",
            )
        if any(cell.strip() for cell in cells):
            cells += [""] * len(names)
            labels = {tag: clean_label(cells[at]) for at, tag in languages.items()}
            rows.append((line, cells[names.index("uri")].strip(), labels))
    return rows


def _by_uri(rows: list[Row], file_name: str) -> Mapping[str, Mapping[str, list[str]]]:
    """The labels of each URI by language. A URI on several rows has its later labels as synonyms."""
    labelled: dict[str, dict[str, list[str]]] = {}
    for number, cell, labels in rows:
        if not (found := _URI.fullmatch(cell)):
            raise UsageError(
                f"{file_name}, line {number}: {cell[:60]!r} is not a URI. A TSV line is <uri>, a tab and a label; "
                "a CSV file has a header such as uri,label_en.",
                code="bad-vocabulary",
            )
        terms = labelled.setdefault(found[1], {})
        for tag, label in labels.items():
            if label and label not in terms.setdefault(tag, []):
                terms[tag].append(label)
    if repeated := len(rows) - len(labelled):
        log.warning(f"{file_name}: rows that repeat a URI ({repeated:,}) were read as synonyms.")
    return labelled
