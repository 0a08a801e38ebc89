"""`lexrubric experiment catchphrases`."""

from pathlib import Path
from typing import Any

import click

from lexrubric.api.catchphrase_paper import compare_catchphrase_methods
from lexrubric.cli.options import jobs_option
from lexrubric.messages import log
from lexrubric.papers.lstm.options import EPOCHS, PUBLISHED

_path = click.Path(path_type=Path)


@click.command()
@click.argument("train")
@click.argument("test")
@click.option("--vectors", type=_path, metavar="FILE", help="A word2vec file, such as Google News.")
@click.option("--unlabelled", multiple=True, metavar="INPUT", help="Train vectors on this instead. Needs gensim.")
@click.option("--dictionary", type=_path, metavar="FILE", help="English words, one a line.  [default: SymSpell's]")
@click.option("-o", "--output", type=_path, metavar="DIR", help="Keep the LSTM here, for --model.")
@click.option("--epochs", type=click.IntRange(min=1), default=EPOCHS, show_default=True)
@click.option("--strict-stop-list", is_flag=True, help="Let words of catchphrases become stop words too.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="[default: 0]")
@jobs_option
def catchphrases(train: str, test: str, unlabelled: tuple[str, ...], **options: Any) -> None:
    """Train the LSTM paper's method and the default engine on TRAIN, and score both on TEST."""
    compared = compare_catchphrase_methods(train, test, unlabelled=unlabelled or None, **options)
    click.echo(f"{'':28}{'MAP':>7}{'recall':>8}{'P@10':>7}")
    click.echo(f"{'LSTM, as published (IRLeD)':28}{PUBLISHED['map']:7.3f}{PUBLISHED['recall']:8.3f}")
    for name, report in (("LSTM", compared.lstm), ("default engine", compared.default)):
        found = report.measures
        click.echo(f"{name:28}{found['map']:7.3f}{found['r@100']:8.3f}{found['p@10']:7.3f}")
    click.echo(
        f"\nMeans over {compared.lstm.documents} judgments, on the best 100 phrases. MAP divides by all of a "
        "judgment's catchphrases.\nThe paper does not say how it defined either of its figures."
    )
    if seen := compared.lstm.seen_in_training:
        log.warning(f"{len(seen)} test judgments are also training judgments, which flatters both models.")
    if compared.failures:
        raise SystemExit(1)
