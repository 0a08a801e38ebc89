"""`lexrubric catchphrases` and `lexrubric train catchphrases`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api.catchphrase_training import train_catchphrases
from lexrubric.api.catchphrases import catchphrases_all
from lexrubric.cli.batches import read_like_inputs, takes_documents, writes_results
from lexrubric.cli.options import (
    lang_option,
    listed_in,
    model_option,
    model_output_option,
    seed_option,
)
from lexrubric.document import Document, Failure, Result
from lexrubric.messages import log


@click.command()
@writes_results
@takes_documents()
@model_option
@click.option("--limit", type=click.IntRange(min=1), help="Phrases for each document.  [default: 10; 100 with --raw]")
@click.option("--raw", is_flag=True, help="The plain ranking, with names, fragments and variants left in.")
@click.option("--stop", multiple=True, metavar="PHRASE", help="Leave out phrases that hold this one. Repeatable.")
@click.option("--stop-file", type=click.Path(path_type=Path), metavar="FILE", help="Stop phrases, one a line.")
@lang_option
def catchphrases(
    documents: Iterable[Document | Failure], stop: tuple[str, ...], stop_file: Path | None, **options: Any
) -> Iterator[Result | Failure]:
    """List the issues of each judgment, and where it raises them."""
    return catchphrases_all(documents, stop_phrases=(*stop, *listed_in(stop_file)), **options)


@click.command("catchphrases")
@takes_documents("CORPUS...")
@model_output_option
@click.option("--dev", metavar="CORPUS", help="Judgments on which to score the model.")
@click.option("--background", multiple=True, metavar="INPUT", help="Unlabelled legal text to learn word use from.")
@seed_option
def train(
    documents: Iterable[Document | Failure], output: Path, dev: str | None, background: tuple[str, ...], **options: Any
) -> None:
    """Learn a court's catchphrases from judgments that its editors have indexed."""
    held_out = read_like_inputs(dev) if dev else None
    manifest = train_catchphrases(
        documents, output, dev=held_out, background=background or None, **options
    ).stored.manifest
    if scores := manifest["scores"].get("dev"):
        log.info(f"On {dev}: MAP {scores['map']:.3f}, P@10 {scores['p@10']:.3f}.")
    log.info(f"Trained on {manifest['training']['judgments']} judgments. Use it with: --model {output}")
    if manifest["training"]["failures"]:
        raise SystemExit(1)
