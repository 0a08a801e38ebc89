"""The group of commands, and how errors and messages reach the terminal."""

import logging
import sys
from importlib import import_module
from typing import Any

import click

from lexrubric import __version__
from lexrubric.errors import LexrubricError, ModelError, UsageError
from lexrubric.messages import log, progress_bars
from lexrubric.writers.escaping import printable


class LazyGroup(click.Group):
    """Imports a command's module only when it is called or listed. `lazy` maps a name to "module:attribute"."""

    def __init__(self, *args: Any, lazy: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lazy = lazy
        self.commands = dict.fromkeys(lazy, self)  # only the names are read, to guess at a mistyped one

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.lazy)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.lazy:
            return None
        module, attribute = self.lazy[cmd_name].split(":")
        return getattr(import_module(f"lexrubric.cli.{module}"), attribute)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LexrubricError as error:
            click.echo(printable(f"Error: {error}"), err=True)
            ctx.exit(2 if isinstance(error, UsageError | ModelError) else 1)


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)  # looked up late: progress bars replace sys.stderr


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    lazy={
        "suggest": "concepts:suggest",
        "catchphrases": "catchphrases:catchphrases",
        "headnote": "headnote:headnote",
        "similar": "precedents:similar",
        "show": "precedents:show",
        "audit": "audit:audit",
        "read": "read:read",
        "train": "main:train",
        "evaluate": "evaluate:evaluate",
        "model": "model:model",
        "index": "precedents:index",
        "thesaurus": "thesaurus:thesaurus",
        "collect": "collect:collect",
        "experiment": "main:experiment",
        "serve": "serve:serve",
        "mcp": "mcp:mcp",
    },
)
@click.version_option(__version__)
@click.pass_context
def main(ctx: click.Context) -> None:
    """Index legal documents: EuroVoc concepts, catchphrases and related cases, each with its evidence."""
    log.handlers = [_StandardError()]
    log.setLevel(logging.INFO)
    if sys.stderr.isatty() and ctx.invoked_subcommand not in ("serve", "mcp"):
        ctx.with_resource(progress_bars())


@click.group(cls=LazyGroup, lazy={"concepts": "concepts:train", "catchphrases": "catchphrases:train"})
def train() -> None:
    """Train a model on your own indexed documents."""


@click.group(
    cls=LazyGroup,
    lazy={
        "prepare": "eurovoc_paper:prepare",
        "input": "eurovoc_paper:show_input",
        "finetune": "eurovoc_paper:finetune",
        "run": "eurovoc_paper:run",
        "catchphrases": "catchphrase_paper:catchphrases",
    },
)
def experiment() -> None:
    """Rerun the two papers that lexrubric implements."""
