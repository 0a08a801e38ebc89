"""Opening a model folder with the engine that it names."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from lexrubric.errors import ModelError

if TYPE_CHECKING:
    from lexrubric.models import StoredModel

# Each module has `restore(stored: StoredModel)`.
_ENGINES = {
    "linear": "lexrubric.concepts.engine",
    "encoder": "lexrubric.papers.encoder",
    "ranker": "lexrubric.phrases.engine",
    "lstm": "lexrubric.papers.lstm",
}


class Model(Protocol):
    """A trained model of any task. `stored.manifest` says what it was trained on, and how well it did."""

    stored: "StoredModel"


ModelSource = str | os.PathLike[str] | Model | None
"""A model's folder, a model that is already open, or None for the one that ships."""


def load_model(folder: str | os.PathLike[str]) -> Model:
    """Open a model once, to pass it to many calls."""
    from lexrubric.models.folder import damaged, load

    stored = load(Path(folder))
    if (engine := stored.manifest["engine"]) not in _ENGINES:
        raise ModelError(f"{folder} needs the engine {engine!r}, which this lexrubric lacks. Upgrade lexrubric.")
    try:
        return import_module(_ENGINES[engine]).restore(stored)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(Path(folder), error) from error


def model_for(task: str, model: ModelSource) -> Any:
    """The engine of a model that does `task`."""
    if model is None:
        return _shipped(task)
    opened = load_model(model) if isinstance(model, str | os.PathLike) else model
    if (found := opened.stored.manifest["task"]) != task:
        raise ModelError(f"That model finds {found}, not {task}. Give one made by `lexrubric train {task}`.")
    return opened


@cache
def _shipped(task: str) -> Model:
    from lexrubric.models import SHIPPED

    return load_model(SHIPPED / task)
