"""Run with `python -m benchmarks`, from the project's folder, on Linux or macOS."""

import compileall
import os
import subprocess
import venv
from importlib import import_module
from pathlib import Path

import click

import lexrubric
from benchmarks.harness import PEER_SCRIPTS, Bench

SUITES = (
    "headline",
    "concepts",
    "languages",
    "catchphrases",
    "areas",
    "headnotes",
    "precedents",
    "readers",
    "service",
    "interfaces",
)
ON_REQUEST = ("audit", "batches", "collector", "covers", "detection", "reordering", "scale")
folder = click.Path(path_type=Path, resolve_path=True)


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES + ON_REQUEST))
@click.option("--shared", type=folder, default="../shared", show_default=True, help="The benchmark data.")
@click.option("--work", type=folder, default="benchmarks/work", show_default=True, help="Scratch space.")
@click.option("--slow", is_flag=True, help="Also do what takes many minutes, such as training Annif.")
def main(suites: tuple[str, ...], shared: Path, work: Path, slow: bool) -> None:
    """Run lexrubric beside its peers, and print the tables that the docs show."""
    peers = work / "peers"
    if not peers.is_dir():
        venv.create(peers, with_pip=True)
        subprocess.run([peers / "bin" / "pip", "install", "-qr", PEER_SCRIPTS / "requirements.txt"], check=True)
    # pip does this on installing. Without it, Python may read the source afresh at every start.
    compileall.compile_dir(Path(lexrubric.__file__).parent, quiet=1)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # likewise for libraries that uv installed
    for suite in suites or SUITES:
        import_module(f"benchmarks.{suite}").run(Bench(shared, work, peers, slow))


main()
