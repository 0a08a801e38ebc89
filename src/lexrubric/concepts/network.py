"""The re-ranker: a small neural network from a candidate's signals to the log-odds that it is assigned.

A few matrix products score a whole chunk of documents, and need no library beyond NumPy.
"""

from typing import NamedTuple

import numpy as np

_BLOCK = 16  # rows
_BATCH = 512
_RATE = 0.01


class Network(NamedTuple):
    first: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    last: np.ndarray
    direct: np.ndarray  # from the signals straight to the output: with few examples, this does most of the work
    bias: np.ndarray

    def layers(self, signals: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        inner = signals @ self.first
        np.maximum(inner + self.first_bias, 0, out=inner)
        outer = np.maximum(inner @ self.second + self.second_bias, 0)
        return inner, outer, outer @ self.last + signals @ self.direct + self.bias

    def log_odds(self, signals: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """`sizes` says how many rows each document has.

        The rows go in blocks too small for BLAS to share out: its threads would spin, and take the cores from ours.
        Each document starts a block, since the last bit of a product depends on its row's place.
        """
        padding = -sizes % _BLOCK
        rows = np.arange(len(signals)) + (np.cumsum(padding) - padding).repeat(sizes)
        padded = np.zeros((len(signals) + padding.sum(), signals.shape[1]), signals.dtype)
        padded[rows] = signals
        return self.layers(padded.reshape(-1, _BLOCK, signals.shape[1]))[2].ravel()[rows]


def probability(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def fit_network(signals: np.ndarray, assigned: np.ndarray, weights: np.ndarray, width: int, seed: int) -> Network:
    """Minimise weighted log loss with AdamW. Log loss is what makes the output a calibrated probability."""
    random = np.random.default_rng(seed)
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 0.05
    signals, weights = (signals - mean) / spread, (weights / weights.mean() / _BATCH).astype(np.float32)
    inputs, narrow = signals.shape[1], width // 2
    shapes = [(inputs, width), (width,), (width, narrow), (narrow,), (narrow,), (inputs,), (1,)]
    ends = np.cumsum([np.prod(shape) for shape in shapes])
    flat, gradient, momentum, variance = np.zeros((4, ends[-1]), np.float32)
    net, slope = (
        Network(*(part.reshape(shape) for part, shape in zip(np.split(whole, ends[:-1]), shapes, strict=True)))
        for whole in (flat, gradient)
    )
    for layer in (net.first, net.second, net.last):
        layer[:] = random.normal(0, len(layer) ** -0.5, layer.shape)
    net.bias[:] = -3

    positives = max(1, assigned.sum())
    steps = int(np.clip(8 * len(signals) / _BATCH, 300, 5000))
    decay = np.full(len(flat), min(15000 / positives, 10.0), np.float32)
    decay[ends[4] :] *= 0.05
    for step, batch in enumerate(random.integers(0, len(signals), (steps, _BATCH)), 1):
        x = signals[batch]
        inner, outer, log_odds = net.layers(x)
        error = (probability(log_odds) - assigned[batch]) * weights[batch]
        outer_error = error[:, None] * net.last * (outer > 0)
        inner_error = (outer_error @ net.second.T) * (inner > 0)
        slope.first[:], slope.first_bias[:] = x.T @ inner_error, inner_error.sum(axis=0)
        slope.second[:], slope.second_bias[:] = inner.T @ outer_error, outer_error.sum(axis=0)
        slope.last[:], slope.direct[:], slope.bias[:] = error @ outer, error @ x, error.sum()
        momentum += 0.1 * (gradient - momentum)
        variance += max(0.01, 1 / step) * (gradient**2 - variance)
        flat -= _RATE * (1 - step / steps) * (momentum / (np.sqrt(variance) + 1e-8) + decay * flat)
        flat[np.abs(flat) < 1e-12] = 0  # subnormal floats would slow every product a hundredfold

    # Fold the standardisation into the weights.
    first, direct = net.first / spread[:, None], net.direct / spread
    return net._replace(
        first=first, first_bias=net.first_bias - mean @ first, direct=direct, bias=net.bias - mean @ direct
    )
