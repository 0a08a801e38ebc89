"""How many planted mistakes `audit` finds in recent acts. The model must not have been trained on them."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import lexrubric
from benchmarks.harness import Bench, print_table
from lexrubric.api.auditing import audit_all
from lexrubric.document import Audit, Document

_SEEDS = 5


def run(bench: Bench) -> None:
    acts = [act for act in lexrubric.read_all(bench.data("test/recent.en")) if act.year >= 2024]
    if not (model := bench.work / "earlier").is_dir():
        raise SystemExit("Run `python -m benchmarks languages --slow` first. It builds a model without these acts.")
    measure(acts, model)


def measure(acts: Sequence[Document], model: Path) -> None:
    def audits(documents: Sequence[Document]) -> list[Audit]:
        results = list(audit_all(documents, model=model))
        if sum("trained on" in note for result in results for note in result.document.notes) > len(results) / 10:
            raise SystemExit("The model was trained on these acts, so the figures would flatter it.")
        by_id = {result.document.id: result.audit for result in results}
        return [by_id[document.id] for document in documents]

    thesaurus = lexrubric.open_thesaurus()
    acts = [replace(act, labels=tuple(dict.fromkeys(map(thesaurus.current, act.labels)))) for act in acts]
    current = sorted(id for id, concept in thesaurus.concepts.items() if not concept.deprecated)
    pools = {"any concept": current, "a concept of another act": [label for act in acts for label in act.labels]}
    rows = []
    for name, pool in pools.items():
        found = doubts = 0
        for seed in range(_SEEDS):
            chance = random.Random(seed)
            wrong = [chance.choice([id for id in pool if id not in act.labels]) for act in acts]
            planted = [replace(act, labels=(*act.labels, id)) for act, id in zip(acts, wrong, strict=True)]
            for audit, id in zip(audits(planted), wrong, strict=True):
                found += id in [concept.id for concept in audit.doubtful]
                doubts += len(audit.doubtful)
        rows.append([f"{name} is planted", "doubtful", f"{found / _SEEDS / len(acts):.2f}", f"{found / doubts:.2f}"])

    found = reported = 0
    for seed in range(_SEEDS):
        chance = random.Random(seed)
        gone = [chance.choice(act.labels) for act in acts]
        thinned = [replace(act, labels=tuple(set(act.labels) - {id})) for act, id in zip(acts, gone, strict=True)]
        for audit, id in zip(audits(thinned), gone, strict=True):
            found += id in [concept.id for concept in audit.missing]
            reported += len(audit.missing)
    rows.append(["a concept is removed", "missing", f"{found / _SEEDS / len(acts):.2f}", f"{found / reported:.2f}"])
    print_table(f"{len(acts)} acts, {_SEEDS} seeds", ["in each act", "finding", "recall", "precision"], rows)

    clean = audits(acts)
    means = [f"{sum(len(getattr(one, sort)) for one in clean) / len(acts):.2f}" for sort in ("doubtful", "missing")]
    print_table("Findings in an act as it was indexed", ["doubtful", "missing"], [means])
