"""Fine-tuning a tiny encoder for real, and using it as any other model."""

import sys
from dataclasses import asdict, replace
from itertools import pairwise

import numpy as np
import pytest
from click.testing import CliRunner
from papers.eurovoc.acts import FILLER, TOPICS

import lexrubric
from lexrubric.api.eurovoc_paper import finetune
from lexrubric.cli.main import main
from lexrubric.document import Document
from lexrubric.errors import ModelError, UsageError
from lexrubric.models import StoredModel, save
from lexrubric.papers.encoder.settings import Training

QUICK = Training(max_tokens=64, epochs=8, learning_rate=1e-2, head_learning_rate=5e-2)


@pytest.fixture(scope="module")
def model(corpus, encoder, pipeline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    options = ["--encoder", encoder, "--configuration", "tfidf-mean-lab", "--pipeline", pipeline]
    options += [f"--{name.replace('_', '-')}={value}" for name, value in asdict(QUICK).items()]
    done = CliRunner().invoke(main, ["experiment", "finetune", str(corpus), "--output", str(folder), *options])
    assert done.exit_code == 0, done.output
    return folder


@pytest.fixture(scope="module")
def budget(encoder):
    from lexrubric.papers.encoder.pretrained import Pretrained
    from lexrubric.papers.encoder.tokens import TokenBudget

    return TokenBudget(Pretrained.find(encoder).tokenizer(), 16)


@pytest.mark.parametrize("label", TOPICS)
def test_suggest_finds_the_topic_and_quotes_its_sentence(model, label):
    # The topic lies past the 64 tokens, so the model must reorder as it did in training.
    act = Document(" ".join([*FILLER * 3, TOPICS[label]]), "Regulation")
    [best] = lexrubric.suggest(act, model=model, limit=1, threshold=0)
    passage = best.evidence[0]
    assert (best.id, passage.text) == (label, TOPICS[label])
    assert act.text[passage.start : passage.end] == passage.text


def test_evaluate_takes_it(model, corpus):
    report = lexrubric.evaluate(corpus, model=model)
    assert report.measures["micro_f1"] > 0.9
    assert len(report.seen_in_training) == 81


def test_a_document_with_nothing_to_read_has_no_evidence(model):
    ranking = lexrubric.load_model(model).rank([Document("", lang="en")])
    assert ranking.explain(ranking.concepts >= 0) == [(), (), ()]


def test_it_stops_early_and_keeps_the_best_epoch(corpus, encoder, tmp_path):
    # The dev labels are shifted by one topic, so that learning can only make the dev score worse.
    acts = list(lexrubric.read_all(corpus))
    dev = [replace(act, labels=other.labels) for act, other in pairwise(acts[:10])]
    stopped, _ = finetune(acts, tmp_path / "a", dev=dev, encoder=encoder, settings=replace(QUICK, patience=2))
    best = stopped.manifest["training"]["best_epoch"]
    until_best, _ = finetune(acts, tmp_path / "b", dev=dev, encoder=encoder, settings=replace(QUICK, epochs=best))

    assert len(stopped.manifest["epochs"]) == best + 2 < QUICK.epochs
    assert stopped.name == until_best.name


def test_a_resumed_training_ends_as_an_unbroken_one(corpus, encoder, tmp_path, monkeypatch):
    from lexrubric.papers.encoder import loop

    settings, step, steps = replace(QUICK, epochs=2), loop._step, []
    unbroken, _ = finetune(corpus, tmp_path / "a", encoder=encoder, settings=settings)

    def interrupted(*arguments):
        steps.append(1)
        if len(steps) == 15:
            raise KeyboardInterrupt
        step(*arguments)

    monkeypatch.setattr(loop, "_step", interrupted)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        finetune(corpus, tmp_path / "b", encoder=encoder, settings=settings)
    with pytest.raises(UsageError, match="another learning_rate"):
        finetune(corpus, tmp_path / "b", encoder=encoder, settings=replace(settings, learning_rate=1))
    with monkeypatch.context() as older, pytest.raises(UsageError, match=r"checkpoint format 1.*Upgrade lexrubric"):
        older.setattr("lexrubric.papers.encoder.checkpoint.FORMAT_VERSION", 0)
        finetune(corpus, tmp_path / "b", encoder=encoder, settings=settings)
    resumed, _ = finetune(corpus, tmp_path / "b", encoder=encoder, settings=settings)

    assert resumed.name == unbroken.name
    assert len(steps) == 2 * 11 + 1  # only the interrupted step was done twice
    assert not (tmp_path / "b" / ".checkpoint").exists()


def test_mixed_precision_learns_too(corpus, encoder, tmp_path, monkeypatch):
    """The GPU's path, as far as a CPU can take it."""
    import torch

    from lexrubric.papers.encoder import loop

    monkeypatch.setattr(loop, "half_precision", lambda _: torch.float16)
    stored, _ = finetune(corpus, tmp_path, encoder=encoder, settings=QUICK, device="cpu")
    assert max(epoch["micro_f1"] for epoch in stored.manifest["epochs"]) > 0.9


def test_pooled_windows_find_a_topic_16000_tokens_in(corpus, make_encoder, tmp_path):
    finetune(corpus, tmp_path, encoder=make_encoder(positions=16), settings=replace(QUICK, max_tokens=16_384))
    act = Document(" ".join([*FILLER * 570, TOPICS["1565"], *FILLER]), "Regulation")
    [best] = lexrubric.suggest(act, model=tmp_path, limit=1, threshold=0)
    assert best.id == "1565"
    assert len(act.text[: best.evidence[0].start].replace(".", " .").split()) > 15_900


def test_a_long_context_encoder_reads_in_one_window(corpus, make_encoder, tmp_path):
    longformer = make_encoder("longformer", positions=4098, attention_window=8)
    acts = [replace(act, text=act.text * 100) for act in lexrubric.read_all(corpus)]
    settings = replace(QUICK, max_tokens=4096, epochs=1)
    stored, _ = finetune(acts[:2], tmp_path, dev=acts[:1], encoder=longformer, settings=settings)
    assert stored.manifest["input"]["window"] == 4096
    assert np.isfinite(lexrubric.load_model(tmp_path).rank(acts[:1]).scores).all()


def test_the_sparse_engine_gets_the_same_tokens_as_the_encoder(budget):
    title, text = "The annex", "Dairy farms sell milk.\n\nTrawlers catch herrings offshore.\n" * 2
    assert budget.cut(title, text) == (title, "Dairy farms sell milk.\n\nTrawlers catch herrings offshore.\nDairy")
    [whole], [cut] = (budget.windows("\n".join(pair), 16).ids for pair in ((title, text), budget.cut(title, text)))
    assert len(whole) == 16 and np.array_equal(whole, cut)


def test_a_model_that_names_foreign_code_does_not_get_it_run(model, tmp_path):
    stored = lexrubric.load_model(model).stored
    config = b'{"model_type": "custom", "auto_map": {"AutoModel": "custom.Model"}}'
    save(StoredModel(stored.manifest, {**stored.arrays, "config": np.frombuffer(config, np.uint8)}), tmp_path)
    with pytest.raises(ModelError, match="damaged"):
        lexrubric.load_model(tmp_path)


def test_a_folder_that_is_no_encoder(corpus, encoder, tmp_path):
    with pytest.raises(UsageError, match="Cannot load the encoder") as caught:
        finetune(corpus, tmp_path / "model", encoder=str(tmp_path))
    assert "\n" not in str(caught.value)


def test_a_missing_extra_names_its_install_command(monkeypatch):
    from lexrubric.papers.eurovoc.analysis import load_pipeline

    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(UsageError, match=r'pip install "\.\[papers\]"'):
        load_pipeline("en")
