"""`lexrubric suggest` and `lexrubric train concepts`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api.concept_training import train_concepts
from lexrubric.api.concepts import suggest_all
from lexrubric.cli.batches import read_like_inputs, takes_documents, writes_results
from lexrubric.cli.options import (
    lang_option,
    model_option,
    model_output_option,
    seed_option,
    takes_selection,
    thesaurus_option,
)
from lexrubric.document import Document, Failure, Result
from lexrubric.messages import log


@click.command()
@writes_results
@takes_documents()
@model_option
@thesaurus_option
@lang_option
@click.option("--label-lang", metavar="XX", help="The language of the concepts' names.  [default: en]")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="At most this many for each document.")
@click.option("--threshold", type=click.FloatRange(0, 1), metavar="P", help="The lowest score to show.")
@click.option(
    "--level",
    type=click.Choice(["concept", "microthesaurus", "domain"]),
    default="concept",
    help="What to assign.  [default: concept]",
)
@takes_selection
def suggest(documents: Iterable[Document | Failure], **options: Any) -> Iterator[Result | Failure]:
    """Assign EuroVoc concepts to each document, with the passages behind them.

    With neither --limit nor --threshold, a document gets the set of concepts that the model would assign.
    """
    return suggest_all(documents, **options)


@click.command("concepts")
@takes_documents("CORPUS...")
@model_output_option
@click.option("--dev", metavar="CORPUS", help="Documents on which to choose the threshold and score the model.")
@thesaurus_option
@lang_option
@click.option("--from", "base", metavar="MODEL", help="A model folder to adapt, or 'shipped'.")
@click.option("--rounds", type=click.IntRange(1, 10), metavar="N", help="Held-out rounds for the re-ranker.")
@click.option("--credit", multiple=True, metavar="TEXT", help="The data's source and licence, for the manifest.")
@seed_option
def train(documents: Iterable[Document | Failure], output: Path, dev: str | None, **options: Any) -> None:
    """Learn to assign concepts from documents that your indexers have labelled."""
    model = train_concepts(documents, output, dev=read_like_inputs(dev) if dev else None, **options)
    log.info(f"Use it with: --model {output}")
    if model.stored.manifest["training"]["failures"]:
        raise SystemExit(1)
