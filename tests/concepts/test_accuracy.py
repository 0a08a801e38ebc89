"""Floors under the shipped model, so that a rebuilt one cannot be worse unnoticed."""

from itertools import islice
from pathlib import Path
from statistics import fmean

import pytest
from support import SHARED, json_lines, needs_shared

import lexrubric
from lexrubric import Document

# Model-written titles that no model trains on: language, title, concepts of which one must be found, absurd concepts.
WRITTEN = [line.split("\t") for line in Path(__file__).with_name("written_laws.tsv").read_text("utf-8").splitlines()]


def data(name):
    return SHARED / "data" / f"{name}.jsonl.xz"


@pytest.mark.parametrize(("lang", "title", "right", "absurd"), WRITTEN, ids=[row[0] for row in WRITTEN])
def test_a_national_law_gets_its_subject_and_not_its_formulas_or_country(lang, title, right, absurd):
    found = {concept.label for concept in lexrubric.suggest(Document("", title, lang=lang), limit=5)}
    assert found & set(right.split(";"))
    assert not found & set(absurd.split(";"))


def test_one_subject_gets_the_union_s_concepts_only_in_the_union_s_act():
    act = "Decision (EU) 2031/7 of the European Parliament on the adoption of the general budget of the European Union"
    law = "An Act to adopt the general budget of the State"
    for title, expected in ((act, True), (law, False)):
        found = lexrubric.suggest(Document("", title, lang="en"), limit=5)
        assert ("general budget (EU)" in [concept.label for concept in found]) == expected


def test_a_word_of_a_formula_starts_no_term():
    def found(title):
        return [concept.label for concept in lexrubric.suggest(Document("", title, lang="en"), limit=5)]

    assert "provision of services" in found("An Act on the provision of services by post")
    assert "provision of services" not in found("An Act to make provision for the service of documents by post")
    assert "seal" not in found("An Act to establish the Arts Council with a common seal")


@needs_shared
@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("national/test", 0.46),
        ("psp/test.cs", 0.30),
        ("dekamer/test.nl", 0.33),
        ("acquis/test", 0.64),
        ("eurlex57k/test.en", 0.825),
    ],
)
def test_rp_at_5(name, floor):
    report = lexrubric.evaluate(data(name))
    assert report.measures["rp@5"] >= floor
    assert not report.seen_in_training or name.startswith("eurlex57k")  # which has a few acts twice


@needs_shared
def test_no_language_is_left_behind_and_high_scores_can_be_trusted():
    by_language, sure = {}, []
    for result in lexrubric.suggest_all(data("national/test"), limit=5, threshold=0, evidence=False):
        right = [concept.id in result.document.labels for concept in result.concepts]
        by_language.setdefault(result.document.lang, []).append(sum(right) / min(5, len(result.document.labels)))
        sure += [hit for hit, concept in zip(right, result.concepts, strict=True) if concept.score >= 0.6]
    assert min(fmean(scores) for scores in by_language.values() if len(scores) >= 8) >= 0.28
    assert fmean(sure) >= 0.65


@needs_shared
def test_the_traps():
    for trap in json_lines((SHARED / "data/national/traps.jsonl").read_text("utf-8")):
        found = {concept.id for concept in lexrubric.suggest(Document("", trap["title"], lang=trap["lang"]), limit=5)}
        assert found & set(trap["any_of"]), trap["title"]
        assert not found & set(trap["absurd"]), trap["title"]


@needs_shared
@pytest.mark.parametrize(("name", "step", "floor"), [("eurlex57k/test.en", 24, 0.75), ("acquis/test", 4, 0.67)])
def test_the_surest_fifth_of_eu_and_national_laws_can_skip_review(name, step, floor):
    laws = list(lexrubric.read_all(data("national/test")))
    acts = list(islice(lexrubric.read_all(data(name)), 0, None, step))
    results = sorted(lexrubric.suggest_all([*laws, *acts], evidence=False), key=lambda result: -result.certainty)
    pairs = [({c.id for c in r.concepts}, set(r.document.labels)) for r in results[: len(results) // 5]]
    assert 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs) >= floor


@needs_shared
def test_adapting_to_a_parliament_keeps_eu_law(tmp_path):
    adapted = lexrubric.train_concepts(data("psp/train.cs"), tmp_path / "m", base="shipped")
    acts = list(islice(lexrubric.read_all(data("acquis/test")), 0, None, 5))
    before, after = (lexrubric.evaluate(acts, model=model).measures["rp@5"] for model in (None, adapted))
    assert after >= 0.95 * before
    assert lexrubric.evaluate(data("psp/test.cs"), model=adapted).measures["rp@5"] >= 0.5
