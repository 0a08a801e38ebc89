import json
import subprocess
import sys

import pytest
from concepts import toy_law
from support import SHARED, needs_shared, run_cli, write_corpus

import lexrubric
from lexrubric.evaluation.concepts import Tally, calibration_error, rank_measures


def test_measures_worked_by_hand():
    gold = [{"a", "b"}, {"c"}]
    measures = rank_measures([["x", "a", "b"], ["c", "y"]], gold, (1, 3))
    assert (measures["p@1"], measures["p@3"], measures["rp@3"]) == (0.5, 0.5, 1)
    assert measures["ndcg@3"] == pytest.approx((1.13093 / 1.63093 + 1) / 2)

    tally = Tally.of([["a", "x"], ["c"]], gold)
    assert tally.micro(tally.labels) == pytest.approx({"precision": 2 / 3, "recall": 2 / 3, "micro_f1": 2 / 3})
    assert tally.macro_f1(tally.labels) == 0.5
    assert calibration_error([0.95, 0.95, 0.15, 0.15], [True, False, False, False]) == pytest.approx(0.3)


def test_the_report_names_the_worst_documents_and_those_seen_in_training(tmp_path, toy_model):
    mislabelled = toy_law.acts(1, seed=4)[0] | {"id": "odd", "labels": ["7"]}
    corpus = write_corpus(tmp_path / "a.jsonl", [*toy_law.acts(2), *toy_law.acts(20, seed=3), mislabelled])
    report = lexrubric.evaluate(corpus, model=toy_model)

    assert report.seen_in_training == ("act-0", "act-1")
    assert (report.worst[0].id, report.worst[0].missed) == ("odd", ("orbital debris",))
    assert list(report.tables["Ranking"]) == ["concept", "microthesaurus", "domain"]
    assert report.tables["By a concept's number of training documents"]["none"]["recall"] == 0
    assert report.tables["The concepts with the most errors"]["7 orbital debris"]["missed"] == 1

    done = run_cli("evaluate", corpus, "--model", toy_model)
    assert "trained on 2 of these 23 documents" in done.stderr
    assert f"{report.measures['rp@5']:.3f}" in done.stdout


@needs_shared
@pytest.mark.parametrize(
    ("options", "names"), [({"limit": 5, "threshold": 0}, ("p@1", "p@5", "rp@5", "ndcg@5")), ({}, ("micro_f1",))]
)
def test_it_agrees_with_the_independent_scorer(tmp_path, options, names):
    corpus, output = SHARED / "data/eurlex57k/dev.nl.jsonl.xz", tmp_path / "found.jsonl"
    lexrubric.write(lexrubric.suggest_all(corpus, **options), output)
    theirs = json.loads(subprocess.check_output([sys.executable, SHARED / "tools/score.py", corpus, output]))
    ours = lexrubric.evaluate(corpus).measures
    assert [ours[name] for name in names] == pytest.approx([theirs[name] for name in names], abs=1e-4)
