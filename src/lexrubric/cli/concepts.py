"""`lexrubric suggest` and `lexrubric train concepts`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from lexrubric.api.concept_training import train_concepts
from lexrubric.api.concepts import suggest_all
from lexrubric.cli.batches import model_option, read_like_inputs, takes_documents, writes_results
from lexrubric.document import Document, Failure, Result
from lexrubric.messages import log

lang_option = click.option("--lang", metavar="XX", help="The language of the inputs.  [default: detected]")
thesaurus_option = click.option(
    "--thesaurus", metavar="FILE", help="A vocabulary's file or installed name.  [default: the model's, or EuroVoc]"
)
_NAMES = "a concept, microthesaurus or domain, by id or name. Repeatable."


@click.command()
@writes_results
@takes_documents()
@model_option
@thesaurus_option
@lang_option
@click.option("--label-lang", metavar="XX", help="The language of the concepts' names.  [default: en]")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="At most this many for each document.")
@click.option("--threshold", type=click.FloatRange(0, 1), metavar="P", help="The lowest score to show.")
@click.option("--level", type=click.Choice(["concept", "microthesaurus", "domain"]), default="concept")
@click.option("--include", multiple=True, metavar="NAME", help=f"Suggest only from {_NAMES}")
@click.option("--exclude", multiple=True, metavar="NAME", help=f"Leave out {_NAMES}")
def suggest(documents: Iterable[Document | Failure], **options: Any) -> Iterator[Result | Failure]:
    """Assign EuroVoc concepts to each document, with the passages behind them.

    With neither --limit nor --threshold, a document gets the set of concepts that the model would assign.
    """
    return suggest_all(documents, **options)


@click.command("concepts")
@takes_documents("CORPUS...")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The model folder.")
@click.option("--dev", metavar="CORPUS", help="Documents on which to choose the threshold and score the model.")
@thesaurus_option
@lang_option
@click.option("--from", "base", metavar="MODEL", help="A model folder to adapt, or 'shipped'.")
@click.option("--rounds", type=click.IntRange(1, 10), metavar="N", help="Held-out rounds for the re-ranker.")
@click.option("--credit", multiple=True, metavar="TEXT", help="The data's source and licence, for the manifest.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="For sampling.  [default: 0]")
def train(documents: Iterable[Document | Failure], output: Path, dev: str | None, **options: Any) -> None:
    """Learn to assign concepts from documents that your indexers have labelled."""
    model = train_concepts(documents, output, dev=read_like_inputs(dev) if dev else None, **options)
    log.info(f"Use it with: --model {output}")
    if model.stored.manifest["training"]["failures"]:
        raise SystemExit(1)
