"""The errors that users see. Each message is one line: where, what was found, what to do."""

from collections.abc import Iterator
from contextlib import contextmanager


class LexrubricError(Exception):
    """Base of every error that is the user's to mend rather than a fault of the program.

    `code` names the cause for programs, and stays the same when the wording changes. A `remedy` that names an option
    of the command line is given apart from the `cause`, so that the service can put its own in that place.
    """

    def __init__(self, cause: str, remedy: str = "", *, code: str = "other") -> None:
        super().__init__(f"{cause} {remedy}" if remedy else cause)
        self.cause, self.remedy, self.code = cause, remedy, code


class InputError(LexrubricError):
    """One document cannot be read or handled. A batch reports it and goes on."""


class UsageError(LexrubricError):
    """The call itself is wrong, so nothing can be done."""


class ModelError(LexrubricError):
    """A model or index is missing, damaged, or of another kind or format."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports of an optional part, so that a missing package names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"This needs the '{extra}' extra ({error.name} is missing). "
            f'In the lexrubric folder, run: pip install ".[{extra}]"',
            code="missing-extra",
        ) from error
