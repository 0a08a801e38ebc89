import json
import random

import pytest
from concepts import toy_law
from support import run_cli, write_corpus

import lexrubric
from lexrubric import Document
from lexrubric.concepts.training.holdout import held_out
from lexrubric.errors import UsageError
from lexrubric.evaluation.splits import families, fingerprints


def ids(text, **options):
    return [concept.id for concept in lexrubric.suggest(text, **options)]


def test_a_model_learns_wording_that_the_thesaurus_lacks(toy_model):
    rng = random.Random(5)
    for subject in toy_law.SUBJECTS:
        text = " ".join(toy_law.sentence_on(subject, rng) for _ in range(3))
        assert ids(Document(text, lang="en"), model=toy_model)[0] == subject


def test_a_concept_with_no_training_document_is_found_by_its_name(toy_model):
    act = Document("Operators shall remove orbital debris. Orbital debris endangers launches.", "On orbital debris")
    assert ids(act, model=toy_model, lang="en", limit=1) == ["7"]


def test_a_language_with_no_training_document_is_read_through_the_thesaurus(toy_model):
    text = "Le présent règlement fixe les quotas de pêche. Chaque quota de pêche est réparti entre les États membres."
    (concept,) = lexrubric.suggest(Document(text), model=toy_model, label_lang="fr", limit=1)
    assert (concept.id, concept.label) == ("1", "quota de pêche")
    assert "pêche" in concept.evidence[0].text


def test_a_vocabulary_suggests_before_any_training(toy_thesaurus):
    text = "Every worker has a right to parental leave, and the parental leave shall be paid by the State."
    assert ids(text, thesaurus=toy_thesaurus) == ["6"]


def test_a_retired_label_trains_its_replacement(tmp_path, toy_thesaurus):
    records = [r | {"labels": [toy_law.RETIRED if x == "2" else x for x in r["labels"]]} for r in toy_law.acts(60)]
    model = lexrubric.train_concepts(
        write_corpus(tmp_path / "a.jsonl", records), tmp_path / "m", thesaurus=toy_thesaurus
    )
    found = ids(
        "The controller needs consent, and reports each privacy breach. Data secrecy.", model=model, threshold=0
    )
    assert found[0] == "2"
    assert toy_law.RETIRED not in found


def test_a_model_follows_a_thesaurus_that_has_moved_on(tmp_path, toy_model, toy_thesaurus):
    concepts = [json.loads(line) for line in toy_thesaurus.read_text().splitlines()]
    newer = write_corpus(
        tmp_path / "law.jsonl", [c | {"replaced_by": ["5"]} if c["id"] == "4" else c for c in concepts]
    )
    found = ids(
        "The tobacco warehouse pays a levy on alcohol and on landfill.", model=toy_model, thesaurus=newer, threshold=0
    )
    assert found[0] == "5"
    assert "4" not in found
    assert len(set(found)) == len(found)


def test_the_same_data_give_the_same_model_on_any_number_of_cores(tmp_path, toy_corpus, toy_thesaurus):
    one, three = (
        lexrubric.train_concepts(toy_corpus, tmp_path / str(jobs), thesaurus=toy_thesaurus, jobs=jobs)
        for jobs in (1, 3)
    )
    assert one.stored.manifest == three.stored.manifest


def test_adapting_learns_an_institutions_habit_and_keeps_the_rest(tmp_path, toy_model):
    """This library files everything on fishing under waste recycling too."""
    records = [r | {"labels": [*r["labels"], "5"]} if "1" in r["labels"] else r for r in toy_law.acts(120, seed=1)]
    adapted = lexrubric.train_concepts(write_corpus(tmp_path / "own.jsonl", records), tmp_path / "m", base=toy_model)
    fishing, flying = (toy_law.act(0, [subject], random.Random(9)) for subject in "13")
    fishing, flying = (Document(record["text"], record["title"]) for record in (fishing, flying))

    assert ids(fishing, model=toy_model) == ["1"]
    assert set(ids(fishing, model=adapted)) == {"1", "5"}
    assert ids(flying, model=adapted) == ["3"]


def test_adapting_to_what_a_model_already_knows_is_refused(tmp_path, toy_model, toy_corpus):
    with pytest.raises(UsageError, match="already trained on 150 of these 150"):
        lexrubric.train_concepts(toy_corpus, tmp_path / "m", base=toy_model)


def test_a_small_library_is_told_what_to_expect_and_what_was_left_out(tmp_path, toy_thesaurus):
    records = toy_law.acts(50)
    records[6]["labels"] = ["no such thing"]
    corpus = write_corpus(tmp_path / "acts.jsonl", records)
    corpus.write_text(corpus.read_text() + "{broken\n")
    done = run_cli("train", "concepts", corpus, "--output", tmp_path / "m", "--thesaurus", toy_thesaurus)

    assert done.returncode == 1
    assert "acts.jsonl, line 7: 'no such thing' is not a concept" in done.stderr
    assert "acts.jsonl, line 51" in done.stderr
    assert "With 49 documents" in done.stderr
    assert lexrubric.load_model(tmp_path / "m").stored.manifest["scores"]["rp@5"] > 0.8


@pytest.mark.parametrize(
    ("records", "message"),
    [
        (toy_law.acts(5), "at least 20 different documents"),
        (toy_law.acts(1) * 40, "at least 20 different documents"),
        ([r | {"labels": []} for r in toy_law.acts(30)], "No document has labels"),
        ([r | {"labels": ["x"]} for r in toy_law.acts(30)], "30 of 30 documents cannot be used"),
    ],
)
def test_a_corpus_that_cannot_teach_is_refused(tmp_path, toy_thesaurus, records, message):
    with pytest.raises(UsageError, match=message):
        lexrubric.train_concepts(write_corpus(tmp_path / "a.jsonl", records), tmp_path / "m", thesaurus=toy_thesaurus)
    assert not (tmp_path / "m").exists()


def test_duplicates_and_translations_are_held_out_together():
    originals = [Document(f"text {n}", id=f"act{n}", lang="en", date=str(1990 + n % 30)) for n in range(200)]
    translations = [Document(f"texte {n}", id=f"act{n}", lang="fr", date="2000") for n in range(200)]
    copies = [Document(f"TEXT  {n}\n", id=f"copy{n}", lang="en", date="2001") for n in range(200)]
    documents = originals + translations + copies
    masks = held_out(documents, families(documents, fingerprints(documents)), rounds=3, seed=0)

    assert len(masks) >= 3
    for mask in masks:
        assert mask.any()
        assert (mask.reshape(3, 200) == mask[:200]).all()


def test_a_model_that_is_trained_again_is_opened_again(tmp_path, toy_thesaurus):
    names, folder = [], tmp_path / "model"
    for seed in (1, 2):
        corpus = write_corpus(tmp_path / "acts.jsonl", toy_law.acts(30, seed))
        trained = lexrubric.train_concepts(corpus, folder, thesaurus=toy_thesaurus)
        names.append(next(lexrubric.suggest_all(corpus, model=folder)).model)
        assert names[-1] == trained.stored.name
    assert names[0] != names[1]
    assert json.loads(run_cli("model", folder).stdout)["training"]["documents"] == {"en": 30}
