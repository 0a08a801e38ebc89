"""The paper's last step: an LSTM that reads a text's candidates in order, and gives each a probability."""

from collections.abc import Sequence

import numpy as np
import torch

UNITS = 100
DROPOUT = 0.5
WINDOW = 100  # candidates in one sequence


class Network(torch.nn.Module):
    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.lstm = torch.nn.LSTM(dimensions, UNITS, batch_first=True)
        self.dropout = torch.nn.Dropout(DROPOUT)
        self.dense = torch.nn.Linear(UNITS, 1)

    def forward(self, windows: Sequence[np.ndarray]) -> torch.Tensor:
        """The log-odds of every candidate of these windows, end to end."""
        padded = torch.nn.utils.rnn.pad_sequence([torch.from_numpy(window) for window in windows], batch_first=True)
        odds = self.dense(self.dropout(self.lstm(padded)[0]))[..., 0]
        return odds[torch.arange(padded.shape[1]) < torch.tensor([len(window) for window in windows])[:, None]]
