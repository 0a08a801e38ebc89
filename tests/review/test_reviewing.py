import io
import random
import zipfile
from contextlib import closing

import pytest
from support import ROOT, json_lines, run_cli

import lexrubric
from lexrubric import Document, Failure, LexrubricError
from lexrubric.api.reviewing import Choice, Review
from lexrubric.api.serving import Indexer
from lexrubric.writers import FORMATS

HONEY, LABELLING, COPYRIGHT = "1907", "893", "529"


@pytest.fixture
def review(tmp_path):
    """With the example act as document 1."""
    opened = Review(tmp_path / "data", Indexer())
    opened.add([lexrubric.read(ROOT / "examples" / "act.txt")], "March")
    with closing(opened.store):
        yield opened


def exported(review, *arguments, **options):
    stream = io.BytesIO()
    review.export(stream, *arguments, **options)
    return stream.getvalue()


def decide(review):
    choices = [Choice("concept", HONEY, "accepted"), Choice("concept", LABELLING, "rejected")]
    choices += [Choice("concept", COPYRIGHT, "accepted"), Choice("catchphrase", "vague statement", "accepted")]
    return review.change(1, 0, "first", choices)


def test_the_cutoff_starts_at_the_set_that_suggest_gives(review):
    sheet = review.sheet(review.store.case(1))
    above = {row.id for row in sheet.rows if row.kind == "concept" and row.score >= sheet.listing.cutoff}
    assert above == {concept.id for concept in lexrubric.suggest(review.store.document(1))}


def test_failures_keep_their_places_and_other_languages_get_concepts(review):
    french = Document("Le présent règlement fixe les règles relatives à l'étiquetage du miel vendu aux consommateurs.")
    failure, unsupported, added = review.add(
        [Failure("a", "a", "torn"), Document("text", id="b", lang="ja"), french], "x"
    )

    assert (failure.cause, unsupported.id) == ("torn", "b")
    assert review.store.document(added.key).lang == "fr"
    assert {item.kind for item in review.store.case(added.key).suggestions} == {"concept"}


def test_a_queued_document_keeps_its_key_and_meets_no_model_again(review, monkeypatch):
    queued, other, ranked = review.store.document(1), Document("Rules on the labelling of honey.", id="b"), []
    rank = review.indexer.scorer.rank
    monkeypatch.setattr(review.indexer.scorer, "rank", lambda documents: ranked.extend(documents) or rank(documents))
    added = review.add([other, queued, other], "April")

    assert [(one.key, one.new) for one in added] == [(2, True), (1, False), (2, False)]
    assert {document.id for document in ranked} == {"b"}


def test_a_change_with_an_unknown_concept_saves_nothing(review):
    with pytest.raises(LexrubricError, match="'none' is not the id"):
        review.change(1, 0, "first", [Choice("concept", HONEY, "accepted"), Choice("concept", "none", "accepted")])
    assert review.store.case(1).history == ()


def test_a_catchphrase_in_other_case_or_spacing_is_the_same_one(review):
    decide(review)
    case = review.change(1, 1, "first", [Choice("catchphrase", " Vague\nStatement", "rejected")])
    assert case.accepted("catchphrase") == []


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_holds_what_was_accepted_and_nothing_else(review, format):
    decide(review)
    concepts, phrases = (exported(review, format, kind) for kind in ("concepts", "catchphrases"))
    if format == "xlsx":
        books = (zipfile.ZipFile(io.BytesIO(data)) for data in (concepts, phrases))
        concepts, phrases = (b"".join(map(book.read, book.namelist())) for book in books)

    uris = {id: (id if format == "table" else f"europa.eu/{id}").encode() for id in (HONEY, COPYRIGHT, LABELLING)}
    assert {id for id, uri in uris.items() if uri in concepts} == {HONEY, COPYRIGHT}
    assert b"vague statement" in phrases


def test_the_history_has_reviewers_and_versions(review):
    decide(review)
    lines = json_lines(exported(review, "history").decode())

    assert [line["verdict"] for line in lines] == ["accepted", "rejected", "accepted", "accepted"]
    assert {(line["reviewer"], line["model"], line["thesaurus"]) for line in lines[:3]} == {
        ("first", review.indexer.scorer.stored.name, str(review.indexer.thesaurus))
    }


def test_only_finished_documents_enter_the_corpus(review):
    decide(review)
    with pytest.raises(LexrubricError, match="no document is marked finished"):
        exported(review, "corpus")

    review.change(1, 1, "first", finished=True)
    (record,) = json_lines(exported(review, "corpus").decode())
    assert (record["labels"], record["catchphrases"]) == ([HONEY, COPYRIGHT], ["vague statement"])
    assert record["text"] == review.store.document(1).text


def test_the_corpus_keeps_the_number_by_which_other_acts_cite_a_document(review, tmp_path):
    (added,) = review.add([Document("Rules on the labelling of honey.", id="a.pdf", identifier="32001L0110")], "x")
    review.change(added.key, 0, "first", [Choice("concept", HONEY, "accepted")], finished=True)
    (tmp_path / "corpus.jsonl").write_bytes(exported(review, "corpus"))

    assert lexrubric.read(tmp_path / "corpus.jsonl").identifier == "32001L0110"


def test_a_model_learns_from_finished_documents_and_changes_no_decision(review, tmp_path):
    """This library files notices on glimmerwicks under copyright, which no shipped model could know."""
    chance, subjects = random.Random(1), {"glimmerwick": COPYRIGHT, "thistledrum": HONEY, "pebblewain": LABELLING}
    words = sorted(set(filter(str.isalpha, review.store.document(1).text.lower().split())) - {"honey", "labelling"})

    def notice(subject):
        title = f"Notice on the {subject} {' '.join(chance.sample(words, 4))}"
        return Document(
            " ".join(f"The {subject} {' '.join(chance.sample(words, 6))}." for _ in range(5)), title, lang="en"
        )

    for subject, concept in subjects.items():
        for added in review.add([notice(subject) for _ in range(12)], "April"):
            review.change(added.key, 0, "first", [Choice("concept", concept, "accepted")], finished=True)
    (tmp_path / "corpus.jsonl").write_bytes(exported(review, "corpus"))
    done = run_cli("train", "concepts", "corpus.jsonl", "--from", "shipped", "--rounds", 2, "-o", "model", cwd=tmp_path)
    assert done.returncode == 0, done.stderr

    unseen = notice("glimmerwick")
    adapted = Review(tmp_path / "data", Indexer(model=tmp_path / "model"))
    with closing(adapted.store):
        (added,) = adapted.add([unseen], "May")
        assert COPYRIGHT not in [concept.id for concept in lexrubric.suggest(unseen)]
        assert adapted.store.case(added.key).suggestions[0].id == COPYRIGHT
        assert exported(adapted, "jsonl") == exported(review, "jsonl")
        assert adapted.sheet(adapted.store.case(2)) == review.sheet(review.store.case(2))
