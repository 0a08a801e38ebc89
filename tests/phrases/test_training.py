"""Training on a court's judgments, and scoring the result."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from support import SHARED, needs_shared, run_cli

from lexrubric import Document, catchphrases, catchphrases_all, load_model, models, train_catchphrases, write
from lexrubric.api.catchphrase_training import evaluate_catchphrases
from lexrubric.errors import InputError, LexrubricError, ModelError, UsageError
from lexrubric.evaluation.catchphrases import judgment_measures
from lexrubric.phrases.ranking.forest import grow


def test_a_model_learns_what_its_editors_choose(judgments, model_folder):
    trained = evaluate_catchphrases(judgments[30:], model=model_folder)

    assert trained.measures["map"] > 0.95 > evaluate_catchphrases(judgments[30:]).measures["map"]
    assert trained.seen_in_training == ()
    assert all(found.quoted for found in catchphrases(judgments[30], model=model_folder, raw=True))


def test_fifty_judgments_also_teach_the_order_of_phrases(many_judgments, tmp_path):
    train_catchphrases(many_judgments[:50], tmp_path)

    assert models.load(tmp_path).manifest["courts"][0]["ordering"]
    assert evaluate_catchphrases(many_judgments[50:], model=tmp_path).measures["map"] > 0.95


def test_training_without_lightgbm_says_what_to_install(judgments, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lightgbm", None)

    with pytest.raises(UsageError, match="pip install lightgbm") as refusal:
        train_catchphrases(judgments[:6], tmp_path)
    assert refusal.value.code == "missing-extra"


def test_training_judgments_are_flagged_whatever_their_id(judgments, model_folder):
    mixed = [replace(judgments[0], id="renamed"), judgments[35]]

    assert evaluate_catchphrases(mixed, model=model_folder).seen_in_training == ("renamed",)


def test_the_model_does_not_depend_on_jobs_or_on_a_printed_keyword_line(judgments, model_folder, tmp_path):
    headed = [replace(one, text=f"Keywords: {'; '.join(one.catchphrases)}\n\n{one.text}") for one in judgments[:30]]
    again, first = train_catchphrases(headed, tmp_path, jobs=2).stored.arrays, load_model(model_folder).stored.arrays

    assert [name for name in first if not np.array_equal(first[name], again[name])] == ["fingerprints"]


def test_unquoted_catchphrases_are_borrowed_from_similar_cases_only(headed_judgments, lease, tmp_path):
    model = train_catchphrases(headed_judgments[:30], tmp_path)

    for judgment in headed_judgments[30:]:
        borrowed = [found for found in catchphrases(judgment, model=model, limit=4) if not found.quoted]
        assert [(found.phrase, found.evidence) for found in borrowed] == [(judgment.catchphrases[0], ())]
    assert not {"Criminal law", "Revenue"} & {found.phrase for found in catchphrases(lease, model=model, raw=True)}


def test_odd_catchphrases_do_not_break_training(judgments, tmp_path, caplog):
    odd = [
        replace(judgments[30], catchphrases=("nowhere in the text", "", " — ")),
        replace(judgments[31], catchphrases=(), source="cases.jsonl, line 32"),
        replace(judgments[32], text="Dismissed."),
    ]
    model = train_catchphrases(judgments[:6] + odd, tmp_path)

    assert model.stored.manifest["training"]["judgments"] == 8
    assert "cases.jsonl, line 32" in caplog.text and "expect" in caplog.text
    assert catchphrases(judgments[33], model=model)


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda some: [replace(one, catchphrases=()) for one in some], "No document has"),
        (lambda some: some[:2] * 4, "at least 5 different"),
        (lambda some: [replace(one, catchphrases=(f"zebra{at}",)) for at, one in enumerate(some)], "nothing to learn"),
    ],
)
def test_a_corpus_with_nothing_to_learn_is_refused(judgments, tmp_path, choose, message):
    with pytest.raises(UsageError, match=message):
        train_catchphrases(choose(judgments[:8]), tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_model_of_another_language_declares_it(lease, tmp_path):
    issues = ["bail commercial", "clause pénale", "faute grave", "vice caché", "prescription acquisitive"]
    places = ["marché couvert", "chemin rural", "grand hangar", "camion rouge"]

    def ruling(number):
        chance = random.Random(number)
        chosen = chance.sample(issues, 2)
        sentence = "Attendu que la cour a statué sur le {} dans les motifs de son arrêt, et que le moyen est fondé."
        text = "\n\n".join(sentence.format(phrase) for phrase in (chosen + chance.sample(places, 2)) * 2)
        return Document(f"Pourvoi {number}\n\n{text}", id=str(number), catchphrases=tuple(chosen))

    model = train_catchphrases(map(ruling, range(20)), tmp_path)

    assert model.stored.manifest["languages"] == ["fr"]
    assert {found.phrase for found in catchphrases(ruling(20), model=model, limit=2)} == set(ruling(20).catchphrases)
    with pytest.raises(InputError, match="English"):
        catchphrases(lease, model=model)


def test_a_language_with_no_files_of_its_own_can_be_trained(tmp_path):
    issues, sentence = (
        ["leiga", "skaðabætur", "erfðaskrá", "uppsögn", "fyrning"],
        "Í málinu er deilt um {} og það er ljóst.",
    )

    def ruling(number):
        chosen = random.Random(number).sample(issues, 2)
        text = " ".join(sentence.format(word) for word in (*chosen, "borðið", "húsið") * 2)
        return Document(f"{number}. {text}", id=str(number), lang="is", catchphrases=tuple(chosen))

    model = train_catchphrases(map(ruling, range(20)), tmp_path)

    assert {one.phrase for one in catchphrases(ruling(20), model=model, limit=2)} == set(ruling(20).catchphrases)


def test_an_output_that_is_in_use_or_cannot_be_written_is_refused_before_any_judgment_is_read(tmp_path):
    def unread():
        pytest.fail("the corpus was read")
        yield

    (tmp_path / "file").write_text("mine")
    with pytest.raises(LexrubricError):
        train_catchphrases(unread(), tmp_path / "file" / "model")
    with models.saving(tmp_path / "model"), pytest.raises(LexrubricError, match="nother"):
        train_catchphrases(unread(), tmp_path / "model")


def test_the_command_trains_past_a_broken_line_and_says_so(judgments, corpus_file, tmp_path):
    corpus = corpus_file(judgments[:12])
    corpus.write_text(corpus.read_text() + "{broken\n")
    done = run_cli("train", "catchphrases", corpus, "--output", tmp_path, "--dev", corpus_file(judgments[30:]))

    assert done.returncode == 1 and "line 13" in done.stderr and "MAP" in done.stderr
    assert load_model(tmp_path).stored.manifest["scores"]["dev"]["map"] > 0.5


@pytest.mark.parametrize("name", ["general_splits", "court0.given_targets"])
def test_arrays_that_point_outside_the_model_are_refused(model_folder, tmp_path, name):
    stored = models.load(model_folder)
    models.save(replace(stored, arrays={**stored.arrays, name: np.full_like(stored.arrays[name], 255)}), tmp_path)

    with pytest.raises(ModelError, match="damaged"):
        load_model(tmp_path)


def test_a_model_that_needs_an_unknown_feature_asks_for_an_upgrade(model_folder, lease, tmp_path):
    stored = models.load(model_folder)
    general = {**stored.manifest["general"], "features": ["novel", *stored.manifest["general"]["features"][1:]]}
    models.save(replace(stored, manifest={**stored.manifest, "general": general}), tmp_path)

    with pytest.raises(ModelError, match=r"novel.*Upgrade"):
        catchphrases(lease, model=tmp_path)


def test_stored_trees_predict_what_lightgbm_does():
    import lightgbm

    random = np.random.default_rng(0)
    columns = random.normal(size=(4, 700)).astype(np.float32).round(1)
    gold = columns[0] * columns[1] + columns[2] > 0.5
    settings = {"num_leaves": 9, "num_iterations": 20, "objective": "binary", "verbose": -1, "num_threads": 1}
    expected = lightgbm.train(settings, lightgbm.Dataset(columns.T, gold)).predict(columns.T, raw_score=True)

    named = dict(zip("abcd", columns, strict=True))
    assert grow(named, gold, settings).predict(named, 700) == pytest.approx(expected, abs=1e-4)


def test_measures_ignore_case_punctuation_and_repeats():
    measures = judgment_measures(
        ["Res-judicata", "res judicata", "costs", "estoppel"], ["Res Judicata", "Estoppel", "bail"]
    )

    assert measures["map"] == pytest.approx((1 + 2 / 3) / 3)
    assert (measures["p@10"], measures["r@100"]) == pytest.approx((0.2, 2 / 3))


@needs_shared
def test_evaluate_agrees_with_the_independent_scorer(tmp_path):
    corpus, output = SHARED / "data" / "irled" / "train.jsonl.xz", tmp_path / "found.jsonl"
    write(catchphrases_all(corpus, raw=True), output)
    expected = json.loads(subprocess.check_output([sys.executable, SHARED / "tools" / "score.py", corpus, output]))
    report = evaluate_catchphrases(corpus)

    assert report.measures == pytest.approx({name: expected[name] for name in report.measures}, abs=1e-4)
    assert len(report.seen_in_training) == expected["documents"]
