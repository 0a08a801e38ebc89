"""`lexrubric collect`."""

import re
from pathlib import Path
from typing import Any, BinaryIO

import click

from lexrubric.api import collecting
from lexrubric.errors import UsageError
from lexrubric.eurlex.names import DEFAULT_ENDPOINT, DEFAULT_RATE
from lexrubric.messages import log
from lexrubric.text.years import parse_years


def _split(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    """An option may be repeated, or hold a list."""
    return re.findall(r"[^,;\s]+", " ".join(values))


@click.command()
@click.option("--years", metavar="YEARS", help="By the document's date: 2016, 2010-2022, or a list of those.")
@click.option(
    "--lang", "languages", multiple=True, default=["en"], callback=_split, help="As in it,fr; or all.  [default: en]"
)
@click.option("--type", "types", multiple=True, callback=_split, help="Only these types, as in REG,DIR.")
@click.option("--celex", multiple=True, callback=_split, help="These CELEX numbers, in place of years and types.")
@click.option("--celex-file", type=click.File("rb"), help="A file of CELEX numbers, one a line.")
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder.")
@click.option("--endpoint", default=DEFAULT_ENDPOINT, show_default=True, metavar="URL", help="The service's address.")
@click.option("--rate", type=float, default=DEFAULT_RATE, show_default=True, help="Requests a second, at most.")
@click.option("--retry-skipped", is_flag=True, help="Ask again for texts that were missing on an earlier run.")
def collect(years: str | None, celex: list[str], celex_file: BinaryIO | None, **options: Any) -> None:
    """Collect labelled documents from EUR-Lex into a corpus for `train`.

    Run it again to go on after an interruption, or to add what is new.
    """
    from lexrubric.readers.decoding import decode

    if celex_file and not (celex := celex + decode(celex_file.read()).split()):
        raise UsageError(f"{celex_file.name} is empty. Give a file of CELEX numbers, one a line.", code="empty")
    summary = collecting.collect(years=parse_years(years) if years else (), celex=celex, **options)
    log.info(summary)
    for cause, count in summary.failed.items():
        log.error(f"{count:,} failed, and the next run tries again: {cause}")
    if not summary.ok:
        raise SystemExit(1)
