"""An encoder with a sigmoid output for each concept."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import nn

from lexrubric.errors import UsageError

Encoded = Sequence[np.ndarray]  # one document: the token ids of each window
_TOKENS_AT_ONCE = 4096


class Network(nn.Module):
    """A window's logits come from the mean of its tokens' states.

    A document's logit is a soft maximum over its windows: one passage is enough for a concept.
    """

    def __init__(self, encoder: Any, concepts: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(encoder.config.hidden_size, concepts)

    def forward(self, documents: Sequence[Encoded]) -> torch.Tensor:
        """The logits, a row a document."""
        device = self.head.weight.device
        windows = [torch.from_numpy(window).long() for document in documents for window in document]
        padding = getattr(self.encoder.config, "pad_token_id", 0) or 0
        ids = nn.utils.rnn.pad_sequence(windows, batch_first=True, padding_value=padding).to(device)
        lengths = torch.tensor([len(window) for window in windows], device=device)[:, None]
        mask = torch.arange(ids.shape[1], device=device) < lengths
        states = self.encoder(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        # Encoders' outputs differ in scale; normalised, one learning rate suits the head of any.
        states = nn.functional.layer_norm(states.float(), states.shape[-1:])
        by_window = self.head((states * mask[..., None]).sum(dim=1) / lengths).float()
        logits = [(part.softmax(dim=0) * part).sum(dim=0) for part in by_window.split([len(d) for d in documents])]
        return torch.stack(logits)


def token_count(document: Encoded) -> int:
    return sum(map(len, document))


def groups(documents: Sequence[Encoded]) -> Iterator[list[int]]:
    """Positions of documents of like length that fit in memory together. A long document goes alone."""
    group: list[int] = []
    windows = 0
    for position in sorted(range(len(documents)), key=lambda position: token_count(documents[position])):
        document = documents[position]
        size = (windows + len(document)) * len(document[0])
        # Nor does a document join others that are far shorter, which would all be padded to its length.
        if group and (size > _TOKENS_AT_ONCE or len(document[0]) > 2 * len(documents[group[0]][0]) + 16):
            yield group
            group, windows = [], 0
        group.append(position)
        windows += len(document)
    if group:
        yield group


def choose_device(name: str | None = None) -> torch.device:
    """The named device, or else a CUDA GPU if there is one."""
    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UsageError(
            f"PyTorch cannot use the device {name!r}. Give cpu, or install a build for it.", code="bad-option"
        ) from error
    return device


def half_precision(device: torch.device) -> torch.dtype | None:
    """The narrow type for mixed precision. Most CPUs are slower with one."""
    if device.type != "cuda":
        return None
    return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
