"""What the commands that take documents have in common: their inputs, their output and their exit status."""

import functools
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api.reading import read_all
from lexrubric.api.writing import write
from lexrubric.batch.notices import noting
from lexrubric.cli.options import Command, jobs_option
from lexrubric.errors import UsageError
from lexrubric.writers import FORMATS, Kind
from lexrubric.writers.formats import format_of

_KINDS: dict[str, Kind] = {
    "suggest": "concepts",
    "catchphrases": "catchphrases",
    "headnote": "headnote",
    "similar": "matches",
    "audit": "audit",
    "show": "case",
    "read": "text",
}
_NEED_LABELS = ("train", "evaluate", "audit")


def takes_documents(metavar: str = "INPUT...") -> Callable[[Command], Command]:
    """Add the inputs, how to read them, and `--jobs`.

    The command gets `documents`, a lazy stream of Document or Failure, and `jobs`. To read a second corpus, such as
    a development set, with the same options, it calls `read_like_inputs`.
    """

    unlabelled = metavar.startswith("INPUT")

    def decorate(command: Command) -> Command:
        @click.argument("inputs", nargs=-1, required=True, metavar=metavar)
        @jobs_option
        @_reading_option("--text-column", multiple=True, help="The column with the text. Repeat it to join several.")
        @_reading_option("--path-column", help="The column with the path of each row's file, from the table's folder.")
        @_reading_option("--title-column", help="The column with the title.")
        @_reading_option("--id-column", help="The column with the id.")
        @_reading_option("--labels-column", hidden=unlabelled, help="The column with the concepts that indexers gave.")
        @_reading_option("--catchphrases-column", hidden=unlabelled, help="The column with the editors' catchphrases.")
        @_reading_option("--sheet", help="The one sheet of a workbook to read.")
        @_reading_option("--endpoint", metavar="URL", help="Where celex:NUMBER is fetched.  [default: EUR-Lex]")
        @functools.wraps(command)
        def reading(inputs: tuple[str, ...], jobs: int | None, **options: Any) -> Any:
            return command(documents=read_like_inputs(*inputs), jobs=jobs, **options)

        vars(reading)["takes_documents"] = True
        return reading

    return decorate


def _reading_option(name: str, metavar: str = "NAME", **settings: Any) -> Callable[[Command], Command]:
    def keep(context: click.Context, _: click.Parameter, value: Any) -> None:
        context.meta.setdefault(__name__, {})[re.sub("^--|-columns?$", "", name)] = value

    return click.option(name, metavar=metavar, expose_value=False, callback=keep, **settings)


def read_like_inputs(*inputs: str | Path) -> Iterator[Any]:
    """The documents and failures of `inputs`, read with the options of the command that is running."""
    from lexrubric.readers import Columns

    context = click.get_current_context()
    name, options = context.find_root().invoked_subcommand, dict(context.meta[__name__])
    endpoint, lang = options.pop("endpoint"), context.params.get("lang")
    documents = read_all(
        inputs,
        jobs=context.params["jobs"],
        columns=Columns(**options, labelled=name in _NEED_LABELS),
        lang=lang if isinstance(lang, str) else None,
        endpoint=endpoint,
    )
    return documents if name in _KINDS else noting(documents)  # `write` logs the notes of results


def writes_results(command: Command) -> Command:
    """Add the options for output, and write the results and failures that the command returns.

    A command that `takes_documents` also gets the options for tables and long batches.
    """
    if getattr(command, "takes_documents", False):
        if command.__name__ != "read":  # files are read where they lie, which leaves a cluster nothing to do
            command = _cluster_option(command)
        command = _keep_option(_resume_option(command))

    @click.option(
        "--format",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help=f"One of {', '.join(FORMATS)}.  [default: by the suffix of -o; a table on a terminal; else jsonl]",
    )
    @click.option("-o", "--output", metavar="FILE", help="Write to this file.  [default: standard output]")
    @functools.wraps(command)
    def writing(format: str | None, output: str | None, resume: bool = False, **options: Any) -> None:
        context = click.get_current_context()
        output = None if output == "-" else output
        kind, inputs = _KINDS.get(context.info_name or ""), context.params.get("inputs", ())
        if context.meta.get(__name__, {}).get("keep"):
            format = _keeping_columns(format, output)
        if write(command(**options), output, format=format, kind=kind, inputs=inputs, resume=resume):
            raise SystemExit(1)

    return writing


_cluster_option = click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
_resume_option = click.option("--resume", is_flag=True, help="Go on with the run that was writing -o when it stopped.")
_keep_option = _reading_option("--keep-columns", is_flag=True, help="Give the table back, with results in new columns.")


def _keeping_columns(format: str | None, output: str | None) -> str:
    format = format or (format_of(Path(output)) if output else "csv")
    if not FORMATS[format].keeps_columns:
        others = ", ".join(name for name, other in FORMATS.items() if other.keeps_columns)
        raise UsageError(f"The format {format} has no place for columns. Choose from {others}.", code="wrong-format")
    return format
