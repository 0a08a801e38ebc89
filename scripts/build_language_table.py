"""Rebuild the language detector's table from the model of py3langid 0.4: python scripts/build_language_table.py

py3langid itself takes most of a second to start, and walks each text in Python. This keeps the commonest of its byte
sequences, rounds their weights, and stores them in a form that loads at once.
"""

from collections import deque

import numpy as np
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from lexrubric.text.language_scores import COST_PER_NAT, SEQUENCE_LENGTHS, TABLE_FOLDER, plain_words, slots
from lexrubric.text.languages import KNOWN_LANGUAGES

SEQUENCES = 36_000
# The languages that we read, and those that are easily taken for them, get most of the rows.
FAVOURED = (*KNOWN_LANGUAGES, "af", "bs", "gl", "lb", "mk", "nn", "no", "ru", "sr", "uk")
FAVOUR = 20
# No law is published in these, and short texts in their larger neighbours are taken for them.
LEFT_OUT = ("an", "eo", "vo", "wa")


def sequences_of(model: LanguageIdentifier) -> dict[bytes, int]:
    """The byte sequence of each feature: the shortest path to it through the model's automaton."""
    paths, waiting, shortest = {0: b""}, deque([0]), {}
    while waiting:
        state = waiting.popleft()
        start = model.tk_row[state] * 256
        for byte, following in enumerate(model.tk_nextmove[start : start + 256]):
            if following not in paths:
                paths[following] = paths[state] + bytes([byte])
                waiting.append(following)
                shortest.setdefault(model.tk_output[following], paths[following])
    return {sequence: feature for feature, sequence in shortest.items() if feature >= 0}


def can_occur(sequence: bytes) -> bool:
    framed = f"a{sequence.decode(errors='ignore')}a"
    return len(sequence) in SEQUENCE_LENGTHS and plain_words(framed) == framed.encode()


def slot_of(sequence: bytes) -> int:
    return int(slots(sequence.rjust(8))[SEQUENCE_LENGTHS.index(len(sequence)), 0])


def main() -> None:
    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    columns = [at for at, code in enumerate(model.nb_classes) if len(code) == 2 and code not in LEFT_OUT]
    languages = [model.nb_classes[column] for column in columns]
    chances = np.exp(model.nb_ptc[:, columns].astype(np.float32))
    features = sequences_of(model)

    worth = (chances * np.where(np.isin(languages, FAVOURED), FAVOUR, 1)).max(axis=1)
    ranked = sorted(filter(can_occur, features), key=lambda sequence: (-worth[features[sequence]], sequence))
    by_slot = {slot_of(sequence): sequence for sequence in reversed(ranked[:SEQUENCES])}  # the commoner one wins
    kept = sorted(by_slot.values(), key=lambda sequence: (len(sequence), sequence))
    rows = {sequence: row for row, sequence in enumerate(kept)}

    # Where a dropped sequence would have matched, the longest kept end of it now does.
    joined = np.zeros((len(kept), len(languages)), np.float32)
    for sequence, feature in features.items():
        ends = (sequence.lower()[start:] for start in range(len(sequence)))
        if (row := next((rows[end] for end in ends if end in rows), None)) is not None:
            joined[row] += chances[feature]
    costs = -np.log(joined / joined.sum(axis=0))
    costs = np.rint((costs - costs.min(axis=1, keepdims=True)) * COST_PER_NAT).astype(np.uint8)

    TABLE_FOLDER.mkdir(exist_ok=True)
    np.save(TABLE_FOLDER / "costs.npy", np.pad(costs, ((1, 0), (0, 0))))
    np.save(TABLE_FOLDER / "slots.npy", np.array([slot_of(sequence) for sequence in kept], np.int32))
    (TABLE_FOLDER / "languages.txt").write_text("\n".join(languages) + "\n", encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
