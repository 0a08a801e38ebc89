"""Filters, splits and the t-test."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import json_lines, run_cli

from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.evaluation.significance import p_greater
from lexrubric.evaluation.stratification import stratify
from lexrubric.papers.eurovoc.corpus import apply_filters
from lexrubric.thesaurus import Concept, Thesaurus

THESAURUS = Thesaurus(
    "Test",
    "1",
    {id: Concept(id, f"urn:{id}", {"en": id}) for id in ("common", "rare")}
    | {"old": Concept("old", "urn:old", {"en": "old"}, deprecated=True, replaced_by=["rare"])},
)


def test_the_filters_apply_in_the_papers_order():
    def act(id, *labels, text="Text.", date="2015"):
        return Document(text, id=id, date=date, labels=labels)

    documents = [
        *(act(f"kept{n}", "urn:common", "old") for n in range(3)),
        act("kept0", "common"),
        act("early", "rare", date="2009"),
        act("empty", "rare", text=" "),
        act("bare"),
        act("lonely", "rare", "unheard of"),
    ]
    filtered = apply_filters(documents, THESAURUS, range(2010, 2023), min_documents=2)

    counts = [(step.documents, step.labels) for step in filtered.steps]
    assert counts == [(8, 4), (7, 4), (6, 4), (4, 4), (4, 2), (4, 1), (3, 1)]
    assert {document.labels for document in filtered.documents} == {("common",)}  # "old" did not become "rare"


def test_an_emptied_corpus_names_the_filter():
    with pytest.raises(UsageError, match="under 10 documents"):
        apply_filters([Document("Text.", labels=("common",))], THESAURUS, None, 10)


@given(st.lists(st.sets(st.sampled_from("abcdef"), max_size=4), max_size=40), st.integers(0, 9))
def test_each_document_goes_to_one_part(label_sets, seed):
    parts = stratify(label_sets, (0.8, 0.1, 0.1), seed)
    assert sorted(position for part in parts for position in part) == list(range(len(label_sets)))


def test_rare_labels_get_their_share_of_every_part():
    chance = random.Random(0)
    label_sets = [{f"rare{n // 10}", f"common{chance.randrange(5)}"} for n in range(600)]
    splits = [stratify(label_sets, (0.8, 0.1, 0.1), seed) for seed in (0, 0, 1)]

    assert splits[0] == splits[1] != splits[2]
    for part, share in zip(splits[0], (8, 1, 1), strict=True):
        counts = Counter(label for position in part for label in label_sets[position] if label.startswith("rare"))
        assert list(counts.values()).count(share) >= 54  # a plain shuffle gets about 20 of the 60 right


def test_the_t_test_agrees_with_scipy():
    better, baseline = [0.61, 0.66, 0.64], [0.60, 0.63, 0.64]
    assert p_greater(better, baseline) == pytest.approx(stats.ttest_rel(better, baseline, alternative="greater").pvalue)
    assert p_greater(baseline, baseline) == 1
    assert p_greater([0.6], [0.5]) is None


def test_the_command_prints_counts_and_writes_splits(corpus, tmp_path):
    done = run_cli("experiment", "prepare", corpus, "--output", tmp_path)

    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].split() == ["seed", "2,", "test", "9", "3"]
    for seed in range(3):
        parts = [
            json_lines((tmp_path / f"en/seed-{seed}/{name}.jsonl").read_text("utf-8"))
            for name in ("train", "dev", "test")
        ]
        assert list(map(len, parts)) == [72, 9, 9]
        assert len({record["id"] for part in parts for record in part}) == 90
