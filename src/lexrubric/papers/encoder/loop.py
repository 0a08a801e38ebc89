"""The training loop: binary cross-entropy, mixed precision on a GPU, early stopping, checkpoints."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch.nn.functional import binary_cross_entropy_with_logits

from lexrubric.errors import UsageError
from lexrubric.messages import log, track
from lexrubric.papers.encoder.checkpoint import Checkpoint, Progress, State, copy_weights
from lexrubric.papers.encoder.network import Encoded, Network, groups, half_precision, token_count
from lexrubric.papers.encoder.settings import Training
from lexrubric.parallel import slices

CHECKPOINT_SECONDS = 600  # and after each epoch
_WARM_UP_STEPS = 50
_LONG_INPUT = 2048  # tokens; past this, activations are computed again rather than kept in memory
_SORTED_BATCHES = 10  # so many are drawn at once and sorted by length, so that each needs little padding


class Examples(NamedTuple):
    inputs: Sequence[Encoded]
    gold: sparse.csr_array  # a row a document, a column a concept

    def targets(self, positions: Sequence[int], device: torch.device) -> torch.Tensor:
        return torch.from_numpy(self.gold[np.asarray(positions)].toarray()).float().to(device)


def fit(
    encoder: Any,
    train: Examples,
    dev: Examples,
    settings: Training,
    seed: int,
    device: torch.device,
    checkpoint: Checkpoint,
) -> tuple[Network, Progress]:
    """The network as it was after its best epoch. A resumed training ends as an unbroken one would."""
    state = _start(encoder, train, settings, device)
    checkpoint.resume(state)
    progress, saved = state.progress, time.monotonic()
    if progress.history or progress.step:
        log.info(f"Resuming at epoch {len(progress.history) + 1}, step {progress.step + 1}.")
    while (epoch := len(progress.history)) < min(settings.epochs, progress.best_epoch + settings.patience):
        batches = _batches(train.inputs, settings.batch_size, np.random.default_rng([seed, epoch]))
        for batch in track(batches[progress.step :], f"Epoch {epoch + 1}", len(batches) - progress.step):
            step = epoch * len(batches) + progress.step
            torch.manual_seed(seed * 1_000_003 + step)  # dropout then needs no saved state
            state.optimizer.param_groups[0]["lr"] = settings.learning_rate * min(1, (step + 1) / _WARM_UP_STEPS)
            _step(state, train, batch, settings, device)
            progress.step += 1
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                checkpoint.save(state)
                saved = time.monotonic()
        figures = _measure(state.network, dev, device)
        progress.history.append(figures)
        progress.step = 0
        if progress.best_epoch == epoch + 1:
            state.best = copy_weights(state.network)
        checkpoint.save(state)
        log.info(f"Epoch {epoch + 1}: dev micro-F1 {figures['micro_f1']:.3f}, loss {figures['loss']:.4f}")
    state.network.load_state_dict(state.best)
    return state.network, progress


def _start(encoder: Any, train: Examples, settings: Training, device: torch.device) -> State:
    network = Network(encoder, train.gold.shape[1])
    # Starting from each concept's frequency saves the epochs that go to learning that most are absent.
    frequency = (train.gold.sum(axis=0) + 0.5) / (len(train.inputs) + 1)
    network.head.bias.data = torch.logit(torch.from_numpy(frequency)).float()
    network.head.weight.data.zero_()
    if max(map(token_count, train.inputs)) > _LONG_INPUT and encoder.supports_gradient_checkpointing:
        encoder.activation_checkpointing_enable()
    network.to(device)
    parts = [{"params": encoder.parameters()}, {"params": network.head.parameters(), "lr": settings.head_learning_rate}]
    optimizer = torch.optim.AdamW(parts, settings.learning_rate, fused=True)
    return State(network, optimizer, torch.amp.GradScaler(device.type, enabled=half_precision(device) == torch.float16))


def _batches(inputs: Sequence[Encoded], size: int, chance: np.random.Generator) -> list[list[int]]:
    """Random batches of documents of like length, since padding costs as much as text."""
    order = chance.permutation(len(inputs)).tolist()
    batches = []
    for stretch in slices(len(order), _SORTED_BATCHES * size):
        by_length = sorted(order[stretch], key=lambda position: token_count(inputs[position]))
        batches += [by_length[part] for part in slices(len(by_length), size)]
    return [batches[place] for place in chance.permutation(len(batches))]


def _step(state: State, train: Examples, batch: list[int], settings: Training, device: torch.device) -> None:
    state.network.train()
    for group in groups([train.inputs[position] for position in batch]):
        positions = [batch[member] for member in group]
        logits = _logits(state.network, train, positions, device)
        loss = binary_cross_entropy_with_logits(logits, train.targets(positions, device))
        state.scaler.scale(loss * len(group) / len(batch)).backward()
    state.scaler.unscale_(state.optimizer)
    torch.nn.utils.clip_grad_norm_(state.network.parameters(), settings.gradient_norm)
    state.scaler.step(state.optimizer)
    state.scaler.update()
    state.optimizer.zero_grad()


@torch.no_grad()
def _measure(network: Network, dev: Examples, device: torch.device) -> dict[str, float]:
    network.eval()
    loss = right = given = 0.0
    for group in groups(dev.inputs):
        logits, targets = _logits(network, dev, group, device), dev.targets(group, device)
        loss += binary_cross_entropy_with_logits(logits, targets).item() * len(group)
        right += targets[logits >= 0].sum().item()
        given += (logits >= 0).sum().item()
    if not np.isfinite(loss):
        raise UsageError(
            "The training diverged: its loss is not a number. Give a lower learning rate.", code="diverged"
        )
    return {"micro_f1": 2 * right / max(given + float(dev.gold.sum()), 1), "loss": loss / len(dev.inputs)}


def _logits(network: Network, examples: Examples, positions: list[int], device: torch.device) -> torch.Tensor:
    narrow = half_precision(device)
    with torch.autocast(device.type, narrow, enabled=narrow is not None):
        return network([examples.inputs[position] for position in positions])
