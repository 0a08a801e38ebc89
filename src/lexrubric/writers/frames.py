"""Tables whose columns have types: a pandas DataFrame, and Parquet."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, BinaryIO

from lexrubric.errors import UsageError
from lexrubric.writers.formats import Kind, Outcomes
from lexrubric.writers.links import DistinctNames
from lexrubric.writers.rows import Grid, grids

_ROWS_A_GROUP = 20_000


def data_frame(outcomes: Outcomes, kind: Kind) -> Any:
    pandas = import_pandas()
    dtypes = {int: "Int64", float: "float64", bool: "boolean"}
    for grid in grids(outcomes, kind, whole_text=True):
        columns = zip(_names(grid), grid.types, _columns(grid, grid.rows), strict=True)
        frame = pandas.DataFrame({name: pandas.Series(cells, dtype=dtypes.get(of)) for name, of, cells in columns})
    return frame


def import_pandas() -> Any:
    try:
        import pandas
    except ModuleNotFoundError as error:
        raise UsageError("A DataFrame needs pandas. Run: pip install pandas", code="missing-extra") from error
    return pandas


def write_parquet(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    import pyarrow
    from pyarrow import parquet

    types = {
        str: pyarrow.string(),
        int: pyarrow.int64(),
        float: pyarrow.float64(),
        bool: pyarrow.bool_(),
        datetime.date: pyarrow.date32(),
        datetime.datetime: pyarrow.timestamp("us"),
    }
    for grid in grids(outcomes, kind, whole_text=True):
        schema = pyarrow.schema(
            [(name, types.get(of, types[str])) for name, of in zip(_names(grid), grid.types, strict=True)]
        )
        rows = iter(grid.rows)
        with parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
            while some := list(islice(rows, _ROWS_A_GROUP if kind != "text" else 1000)):
                writer.write_table(pyarrow.table(_columns(grid, some), schema=schema))


def _names(grid: Grid) -> list[str]:
    distinct = DistinctNames()
    return [distinct.name(name or f"column {number}") for number, name in enumerate(grid.header, 1)]


def _columns(grid: Grid, rows: Iterable[Sequence[Any]]) -> list[list[Any]]:
    columns = list(zip(*rows, strict=True)) or [()] * len(grid.header)
    return [[_typed(cell, of) for cell in cells] for of, cells in zip(grid.types, columns, strict=True)]


def _typed(cell: Any, of: type) -> Any:
    if cell == "" or type(cell) is of:
        return None if cell == "" else cell
    return datetime.datetime.combine(cell, datetime.time()) if of is datetime.datetime else of(cell)
