"""An evaluation's report, to read or as JSON."""

from collections.abc import Iterator, Mapping
from textwrap import fill, shorten

import orjson

from lexrubric.evaluation.report import Report
from lexrubric.writers.escaping import one_line

_WIDTH = 110


def report_json(report: Report) -> bytes:
    return orjson.dumps(report, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)


def report_text(report: Report) -> str:
    lines = [f"{report.model} on {report.documents} documents", "", *_table("", {"all": report.measures})]
    for title, rows in report.tables.items():
        lines += _table(title, rows)
    lines += [fill(report.averages, _WIDTH), *(["", "Worst documents"] if report.worst else [])]
    for miss in report.worst:
        lines += [f"{one_line(miss.id)}  {miss.score:.2f}"]
        for name, labels in (("missed", miss.missed), ("wrong", miss.wrong)):
            lines += [f"  {name + ':':8}{shorten(one_line('; '.join(labels)), _WIDTH - 10)}"] if labels else []
    return "\n".join(lines) + "\n"


def _table(title: str, rows: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    cells = [["", *next(iter(rows.values()), ())]]
    cells += [
        [one_line(name), *(f"{v:.3f}" if isinstance(v, float) else str(v) for v in row.values())]
        for name, row in rows.items()
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    if title:
        yield title
    for name, *values in cells:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])])
    yield ""
