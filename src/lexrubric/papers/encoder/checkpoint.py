"""All that an interrupted fine-tuning needs to go on, in one safetensors file."""

import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import orjson
import safetensors.torch
import torch

from lexrubric.errors import UsageError
from lexrubric.papers.encoder.network import Network
from lexrubric.papers.failures import one_line

FORMAT_VERSION = 1
Weights = dict[str, torch.Tensor]


@dataclass
class Progress:
    step: int = 0  # within the epoch
    history: list[dict[str, float]] = field(default_factory=list)  # the dev figures of each finished epoch

    @property
    def best_epoch(self) -> int:
        """By micro-F1, and by loss while that ties, as it does at 0 in the first epochs."""
        ranks = [(epoch["micro_f1"], -epoch["loss"]) for epoch in self.history]
        return ranks.index(max(ranks)) + 1 if ranks else 0


@dataclass
class State:
    network: Network
    optimizer: torch.optim.Optimizer
    scaler: torch.amp.GradScaler
    progress: Progress = field(default_factory=Progress)
    best: Weights = field(default_factory=dict)


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    identity: dict[str, Any]  # what must be the same for a training to count as this one

    def save(self, state: State) -> None:
        tensors = {f"now/{name}": tensor for name, tensor in copy_weights(state.network).items()}
        tensors |= {f"best/{name}": tensor for name, tensor in state.best.items()}
        for number, moments in state.optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": tensor.cpu() for name, tensor in moments.items()}
        facts = {"identity": self.identity, "progress": asdict(state.progress), "scaler": state.scaler.state_dict()}
        metadata = {"lexrubric": orjson.dumps({"format": FORMAT_VERSION, **facts}).decode()}
        partial = self.path.with_name(f"{self.path.name}.partial")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            safetensors.torch.save_file(tensors, partial, metadata)  # not as bytes: there are gigabytes
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            partial.replace(self.path)
        except (OSError, safetensors.SafetensorError) as error:
            raise UsageError(
                f"Cannot write {self.path} ({one_line(error)}). Free some space and run again.", code="unwritable"
            ) from error

    def resume(self, state: State) -> None:
        """Put what was saved, if anything, into `state`."""
        if not self.path.exists():
            return
        parts: dict[str, Weights] = {}
        try:
            with safetensors.safe_open(self.path, "pt") as file:
                facts = orjson.loads(file.metadata()["lexrubric"])
                if (version := facts["format"]) > FORMAT_VERSION:
                    raise UsageError(
                        f"{self.path} has checkpoint format {version}, and this lexrubric reads up to "
                        f"{FORMAT_VERSION}. Upgrade lexrubric, or delete that file to start again.",
                        code="newer-format",
                    )
                for key in file.keys():  # noqa: SIM118 (not a dictionary)
                    part, name = key.split("/", 1)
                    parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
            saved = dict(facts["identity"])
        except (OSError, ValueError, KeyError, TypeError, safetensors.SafetensorError) as error:
            raise UsageError(
                f"{self.path} is damaged ({one_line(error)}). Delete it to start again.", code="damaged"
            ) from error
        if changed := [key for key, value in self.identity.items() if saved.get(key) != value]:
            raise UsageError(
                f"{self.path} is an unfinished training with another {' and '.join(changed)}. "
                "Repeat the earlier call to finish it, or delete that file to start again.",
                code="cannot-resume",
            )
        state.network.load_state_dict(parts.pop("now"))
        state.best, state.progress = parts.pop("best", {}), Progress(**facts["progress"])
        moments = {int(number): tensors for number, tensors in parts.items()}
        state.optimizer.load_state_dict(state.optimizer.state_dict() | {"state": moments})
        if facts["scaler"]:
            state.scaler.load_state_dict(facts["scaler"])


def copy_weights(network: Network) -> Weights:
    return {name: tensor.detach().to("cpu", copy=True).contiguous() for name, tensor in network.state_dict().items()}
