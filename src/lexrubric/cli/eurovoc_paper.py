"""`lexrubric experiment prepare`, `input`, `finetune` and `run`."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import click
import orjson

from lexrubric.api import eurovoc_paper as api
from lexrubric.cli.batches import read_like_inputs, takes_documents
from lexrubric.cli.options import Command, jobs_option
from lexrubric.document import Failure
from lexrubric.messages import log
from lexrubric.papers.encoder.settings import Training
from lexrubric.papers.eurovoc.configurations import CONFIGURATIONS
from lexrubric.papers.eurovoc.experiment import PAPER_MIN_DOCUMENTS, PAPER_SEEDS, PAPER_YEARS
from lexrubric.writers.escaping import printable

_FOLDER = click.Path(file_okay=False, path_type=Path)
_SEED = click.IntRange(0, 2**31 - 1)
_NAMES = f"One of {', '.join(CONFIGURATIONS)}."
_TRAINING_HELP = {
    "max_tokens": "Tokens to read, up to 16384. Past the encoder's own limit, windows are pooled.",
    "epochs": "Epochs at most.",
    "patience": "Stop after this many epochs with no better dev score.",
    "batch_size": "Documents a step.",
    "learning_rate": "The encoder's.",
    "head_learning_rate": "The output layer's.",
    "gradient_norm": "Gradients are clipped to this.",
}

_lang = click.option("--lang", metavar="XX", help="The language, where records do not give theirs.")
_thesaurus = click.option("--thesaurus", metavar="FILE", help="The labels' thesaurus.  [default: EuroVoc]")
_cache = click.option("--cache", type=click.Path(dir_okay=False), help="Keep spaCy's analysis in this file.")
_device = click.option("--device", help="As PyTorch names it: cpu, cuda:1.  [default: a CUDA GPU if there is one]")


def _options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_ordering = _options(
    _lang,
    click.option("--seed", type=_SEED, default=0, show_default=True),
    click.option("--pipeline", metavar="NAME", help="A spaCy pipeline, or its folder.  [default: by language]"),
    click.option(
        "--vectors",
        type=click.Path(exists=True, dir_okay=False),
        help="fastText vectors for centroid (.vec, .vec.gz or .bin).  [default: trained on the spot]",
    ),
    _cache,
)
_training = _options(
    *(
        click.option(f"--{f.name.replace('_', '-')}", default=f.default, show_default=True, help=_TRAINING_HELP[f.name])
        for f in fields(Training)
    )
)


@click.command()
@click.option("-o", "--output", type=_FOLDER, help="Write LANG/seed-N/{train,dev,test}.jsonl here.")
@click.option("--years", default=PAPER_YEARS, show_default=True, help="The years to keep, or all.")
@click.option(
    "--min-documents",
    type=click.IntRange(min=1),
    default=PAPER_MIN_DOCUMENTS,
    show_default=True,
    help="Drop the labels that fewer documents have.",
)
@click.option("--seed", "seeds", type=_SEED, multiple=True, default=PAPER_SEEDS, show_default=True, help="Repeatable.")
@_lang
@_thesaurus
@takes_documents("CORPUS...")
def prepare(documents: Any, jobs: int | None, **options: Any) -> None:
    """Filter a corpus as the EuroVoc paper does, and split it 80/10/10."""
    prepared = api.prepare(documents, **options)
    for lang, steps in prepared.steps.items():
        click.echo(f"{lang:<40}{'documents':>10}{'labels':>10}")
        for name, count, labels in steps:
            click.echo(f"  {name:<38}{count:>10,}{labels:>10,}")
    log.info(f"The splits are in {options['output']}." if options["output"] else "Give --output to write the splits.")
    _exit(prepared.failures)


@click.command("input")
@click.option("--configuration", required=True, metavar="NAME", help=_NAMES)
@click.option("--format", type=click.Choice(["jsonl", "text"]), help="[default: text on a terminal, else jsonl]")
@click.option("--train", metavar="CORPUS", help="Take word statistics from this corpus.  [default: CORPUS itself]")
@_ordering
@takes_documents("CORPUS...")
def show_input(documents: Any, jobs: int | None, format: str | None, train: str | None, **options: Any) -> None:
    """Show each record's whole text in the order that the encoder would get it."""
    failures, output = [], sys.stdout.buffer
    for item in api.encoder_inputs(documents, train=read_like_inputs(train) if train else None, **options):
        if isinstance(item, Failure):
            failures.append(item)
        elif format == "text" or (format is None and output.isatty()):
            output.write(printable("== {} ==\n{}\n\n".format(*item)).encode())
        else:
            output.write(orjson.dumps({"id": item[0], "text": item[1]}, option=orjson.OPT_APPEND_NEWLINE))
    _exit(failures)


@click.command()
@click.option("-o", "--output", required=True, type=_FOLDER, help="The model's folder.")
@click.option("--dev", metavar="CORPUS", help="Decides when to stop.  [default: a tenth of CORPUS]")
@click.option("--encoder", metavar="NAME", help="On the Hugging Face Hub, or a folder.  [default: the paper's]")
@click.option("--revision", help="The encoder's commit, tag or branch.")
@click.option("--configuration", default="basic", show_default=True, metavar="NAME", help=_NAMES)
@_training
@_ordering
@_thesaurus
@_device
@takes_documents("CORPUS...")
def finetune(documents: Any, jobs: int | None, dev: str | None, **options: Any) -> None:
    """Fine-tune an encoder into a model for `suggest` and `evaluate`. Run it again to resume."""
    settings = Training(**{field.name: options.pop(field.name) for field in fields(Training)})
    held_out = read_like_inputs(dev) if dev else None
    model, failures = api.finetune(documents, dev=held_out, settings=settings, jobs=jobs, **options)
    log.info(f"Saved the model of epoch {model.manifest['training']['best_epoch']} in {options['output']}.")
    _exit(failures)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("-o", "--output", type=_FOLDER, help="The run's folder.  [default: runs/ and the name of FILE]")
@click.option("--lang", "languages", multiple=True, metavar="XX", help="Run only this language. Repeatable.")
@_cache
@_device
@jobs_option
def run(file: Path, output: Path | None, **options: Any) -> None:
    """Run the languages, configurations and seeds of a TOML file. Run it again to resume."""
    folder = output or Path("runs", file.stem)
    _, failures = api.run_experiment(file, folder, **options)
    click.echo((folder / "results.md").read_bytes(), nl=False)
    log.info(f"The table, the plot and the worst-classified documents are in {folder}.")
    _exit(failures)


def _exit(failures: Sequence[Failure]) -> None:
    """Each has been named as it was read."""
    if failures:
        sys.exit(1)
