"""Splitting documents that have several labels each, so that every part gets its share of every label."""

import random
from collections.abc import Collection, Sequence

import numpy as np


def stratify(label_sets: Sequence[Collection[str]], shares: Sequence[float], seed: int) -> list[list[int]]:
    """The positions in each part, by iterative stratification (Sechidis, Tsoumakas and Vlahavas, 2011).

    The label with the fewest documents left is dealt out first, since it has the least room for error.
    """
    chance = random.Random(seed)
    numbers = {label: number for number, label in enumerate(sorted(set().union(*label_sets)))}
    labels_of = [sorted({numbers[label] for label in labels}) for labels in label_sets]
    order = chance.sample(range(len(labels_of)), len(labels_of))
    carriers: list[list[int]] = [[] for _ in numbers]
    for position in order:
        for label in labels_of[position]:
            carriers[label].append(position)

    left = np.array([len(positions) for positions in carriers], float)
    wanted = [[share * len(positions) for share in shares] for positions in carriers]
    room = [share * len(labels_of) for share in shares]
    part_of: dict[int, int] = {}

    def deal(position: int, need: Sequence[float]) -> None:
        part = max(range(len(shares)), key=lambda part: (round(need[part], 6), round(room[part], 6), chance.random()))
        part_of[position] = part
        room[part] -= 1
        for label in labels_of[position]:
            wanted[label][part] -= 1
            left[label] -= 1

    for _ in numbers:
        rarest = int(left.argmin())
        for position in carriers[rarest]:
            if position not in part_of:
                deal(position, wanted[rarest])
        left[rarest] = np.inf
    for position in order:
        if position not in part_of:  # it has no label
            deal(position, room)
    return [sorted(position for position in order if part_of[position] == part) for part in range(len(shares))]
