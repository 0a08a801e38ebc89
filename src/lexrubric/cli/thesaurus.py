"""`lexrubric thesaurus`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexrubric.api import thesaurus as api
from lexrubric.messages import log
from lexrubric.writers.escaping import printable

if TYPE_CHECKING:
    from lexrubric.thesaurus import Thesaurus

replace_option = click.option("--replace", is_flag=True, help="Keep nothing from the installed version.")
source_option = click.option(
    "--thesaurus", "source", metavar="NAME|FILE", help="An imported vocabulary, or a file.  [default: EuroVoc]"
)
format_option = click.option("--format", type=click.Choice(["table", "jsonl"]), default="table", show_default=True)


@click.group()
def thesaurus() -> None:
    """Install EuroVoc or another vocabulary, and look concepts up."""


@thesaurus.command()
@click.option("--url", default=api.EUROVOC_RELEASE_URL, help="A release's SKOS file.  [default: EuroVoc 4.24]")
@replace_option
def update(url: str, replace: bool) -> None:
    """Download the official EuroVoc release: all languages, synonyms and hierarchy."""
    _announce(api.update_thesaurus(url, replace=replace))


@thesaurus.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--lang", metavar="XX", help="The language of labels with no language tag.  [default: detected]")
@click.option("--name", help="What to call it in --thesaurus.  [default: the file's name]")
@replace_option
def import_(file: Path, lang: str | None, name: str | None, replace: bool) -> None:
    """Install a vocabulary from SKOS (RDF/XML or Turtle), Annif's TSV or CSV, or JSON Lines."""
    _announce(api.import_thesaurus(file, lang=lang, name=name, replace=replace))


@thesaurus.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--lang", metavar="XX", help="Search this language only.  [default: all]")
@click.option("--limit", type=click.IntRange(min=1), default=10, show_default=True)
@source_option
@format_option
def search(words: tuple[str, ...], lang: str | None, limit: int, source: str | None, format: str) -> None:
    """Find concepts by label or synonym, whatever the case and accents."""
    hits = api.search_thesaurus(" ".join(words), lang=lang, limit=limit, thesaurus=source)
    if not hits:
        log.warning("No concept matches. Try fewer or shorter words.")
    width = max((len(hit.id) for hit in hits), default=0)
    for hit in hits:
        remarks = [
            *([] if hit.term in (hit.label, hit.id) else [f'for "{hit.term}"']),
            *([] if lang or hit.lang == "en" else [hit.lang]),
            *(["retired"] if hit.deprecated else []),
        ]
        line = f"{hit.id:{width}}  {hit.label}" + (f"  ({', '.join(remarks)})" if remarks else "")
        _print(hit if format == "jsonl" else line)


@thesaurus.command()
@click.argument("concept", nargs=-1, required=True)
@click.option("--lang", metavar="XX", help="The language of the names.  [default: English]")
@source_option
@format_option
def show(concept: tuple[str, ...], lang: str | None, source: str | None, format: str) -> None:
    """Show a concept, given by id, URI or term: its synonyms and its place in the hierarchy."""
    entry = api.show_concept(" ".join(concept), lang=lang, thesaurus=source)
    if format == "jsonl":
        _print(entry)
        return
    links = {
        "Replaced by": entry.replaced_by,
        "Broader": entry.broader,
        "Narrower": entry.narrower,
        "Related": entry.related,
        "Microthesaurus": entry.microthesauri,
        "Domain": entry.domains,
    }
    rows = {
        "Concept": [f"{entry.id}  {entry.label}{'  (retired)' if entry.deprecated else ''}"],
        "URI": [entry.uri],
        "Synonyms": list(entry.synonyms),
        **{heading: [f"{link.id}  {link.label}" for link in listed] for heading, listed in links.items()},
        "Thesaurus": [entry.thesaurus],
    }
    for heading, values in rows.items():
        for position, value in enumerate(values):
            _print(f"{'' if position else heading:16}{value}")


def _print(value: object) -> None:
    """As UTF-8 whatever the locale, since labels come in three scripts. A label never acts on the terminal."""
    import orjson

    line = value.replace("\n", " ") if isinstance(value, str) else orjson.dumps(value).decode()
    click.echo(printable(line).encode())


def _announce(installed: "Thesaurus") -> None:
    languages = ", ".join(f"{lang} ({count:,})" for lang, count in sorted(installed.named_in.items()))
    use = "" if installed.name == "EuroVoc" else f' Use it with --thesaurus "{installed.name}".'
    log.info(f"Installed {installed}: {len(installed.concepts):,} concepts, in {languages}.{use}")
