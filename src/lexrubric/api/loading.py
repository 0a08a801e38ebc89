"""Opening a model folder with the engine that it names."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from lexrubric.caching import kept
from lexrubric.errors import ModelError
from lexrubric.files import FileState, file_state

if TYPE_CHECKING:
    from lexrubric.models import StoredModel

# Each module has `restore(stored: StoredModel)`.
_ENGINES = {
    "linear": "lexrubric.concepts.engine",
    "encoder": "lexrubric.papers.encoder",
    "ranker": "lexrubric.phrases.engine",
    "lstm": "lexrubric.papers.lstm",
}
_DESCRIBED = ("task", "engine", "saved", "languages", "thesaurus", "training", "settings", "threshold", "scores")


class Model(Protocol):
    """A trained model of any task. `stored.manifest` says what it was trained on, and how well it did."""

    stored: "StoredModel"


ModelSource = str | os.PathLike[str] | Model | None
"""A model's folder, a model that is already open, or None or "shipped" for the one that ships."""


def load_model(folder: str | os.PathLike[str]) -> Model:
    """Open a model once, to pass it to many calls."""
    from lexrubric.models.folder import damaged, load

    stored = load(Path(folder))
    if (engine := stored.manifest["engine"]) not in _ENGINES:
        raise ModelError(
            f"{folder} needs the engine {engine!r}, which this lexrubric lacks. Upgrade lexrubric.", code="newer-format"
        )
    try:
        return import_module(_ENGINES[engine]).restore(stored)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(Path(folder), error) from error


def model_for(task: str, model: ModelSource) -> Any:
    """The engine of a model that does `task`."""
    if is_shipped(model):
        return _shipped(task)
    opened: Any = _kept_open(Path(model)) if isinstance(model, str | os.PathLike) else model
    if (found := opened.stored.manifest["task"]) != task:
        raise ModelError(
            f"That model finds {found}, not {task}. Give one made by `lexrubric train {task}`.", code="wrong-model"
        )
    return opened


def is_shipped(model: ModelSource) -> bool:
    return model is None or (str(model) == "shipped" and not Path("shipped").exists())


def describe_model(model: Model) -> dict[str, Any]:
    """What a model was trained on, when, how and with what scores: its manifest, less what only its engine reads."""
    manifest = model.stored.manifest
    described = {"name": model.stored.name} | {key: manifest[key] for key in _DESCRIBED if manifest.get(key)}
    return described | ({"concepts": len(manifest["concepts"])} if "concepts" in manifest else {})


def _kept_open(folder: Path) -> Model:
    """Until it is saved again, since opening takes a hundred times as long as one document."""
    from lexrubric.models.folder import MANIFEST

    return _opened(folder, file_state(folder / MANIFEST))


@kept(4)
def _opened(folder: Path, state: FileState) -> Model:
    return load_model(folder)


@kept()
def _shipped(task: str) -> Model:
    from lexrubric.models import SHIPPED

    return load_model(SHIPPED / task)
