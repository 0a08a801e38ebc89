import io
import zipfile
from contextlib import closing
from dataclasses import replace

import pymarc
import pytest
import rdflib
from support import ROOT, json_lines

import lexrubric
from lexrubric import Document, Failure, LexrubricError
from lexrubric.api.reviewing import Choice, Review
from lexrubric.api.serving import Indexer
from lexrubric.review.figures import Figures, Work
from lexrubric.writers import FORMATS

HONEY, LABELLING, COPYRIGHT = "1907", "893", "529"
HONEY_URI = f"http://eurovoc.europa.eu/{HONEY}"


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
    choices += [Choice("concept", COPYRIGHT, "accepted"), Choice("catchphrase", "misleading origin", "accepted")]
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
    case = review.change(1, 1, "first", [Choice("catchphrase", " Misleading\nOrigin", "rejected")])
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
    assert b"misleading origin" in phrases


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
    assert (record["labels"], record["catchphrases"]) == ([HONEY, COPYRIGHT], ["misleading origin"])
    assert record["text"] == review.store.document(1).text


def test_the_corpus_keeps_the_number_by_which_other_acts_cite_a_document(review, tmp_path):
    (added,) = review.add([Document("Rules on the labelling of honey.", id="a.pdf", identifier="32001L0110")], "x")
    review.change(added.key, 0, "first", [Choice("concept", HONEY, "accepted")], finished=True)
    (tmp_path / "corpus.jsonl").write_bytes(exported(review, "corpus"))

    assert lexrubric.read(tmp_path / "corpus.jsonl").identifier == "32001L0110"


def test_documents_with_one_name_are_separate_records(review):
    texts = ["Rules on the labelling of honey.", "Rules on the fishing of cod."]
    for added in review.add([Document(text, id="document.txt", lang="en") for text in texts], "x"):
        review.change(added.key, 0, "first", [Choice("concept", HONEY, "accepted")], finished=True)

    assert len(set(rdflib.Graph().parse(exported(review, "turtle")).subjects(object=rdflib.URIRef(HONEY_URI)))) == 2
    records = pymarc.parse_xml_to_array(io.BytesIO(exported(review, "marcxml")))
    assert [record["001"].data for record in records] == ["document.txt", "document.txt~3"]


@pytest.mark.parametrize("format", ["csv", "html", "table"])
def test_an_export_does_not_blame_the_model_for_what_reviewers_rejected(review, format):
    review.change(1, 0, "first", [Choice("concept", HONEY, "rejected")], finished=True)
    text = exported(review, format).decode()
    assert "scored" not in text and "accepted no" in text


def test_a_pasted_text_goes_by_its_first_words(review):
    text = "The landlord shall give the tenant written notice of any increase in the rent."
    (added,) = review.add([Document(text, lang="en")], "x")
    assert added.id == "The landlord shall give the tenant written notice of any"


def test_the_surest_are_exported_as_unreviewed_and_never_trained_on(review):
    suggested = lexrubric.suggest(review.store.document(1))
    (begun,) = review.add([replace(review.store.document(1), id="begun")], "March")
    review.change(begun.key, 0, "first", [Choice("concept", HONEY, "accepted")])
    certainty = review.store.case(1).listing.certainty
    assert review.queue.accept_surest("March", certainty + 0.001, "head") == 0
    assert review.queue.accept_surest("March", certainty, "head") == 1

    (record,) = json_lines(exported(review, "jsonl", finished_only=True).decode())
    assert [(c["id"], c["score"]) for c in record["concepts"]] == [(c.id, c.score) for c in suggested]
    assert record["model"].endswith(" unreviewed") and "without review" in record["notes"][0]
    with pytest.raises(LexrubricError, match="nothing to export"):
        exported(review, "corpus")

    assert review.queue.put_back_unreviewed("March") == 1
    assert review.store.case(1).accepted("concept") == []


def test_a_concept_from_below_the_cutoff_counts_as_added(review):
    case = review.store.case(1)
    hidden = next(item for item in case.suggestions if item.kind == "concept" and item.score < case.listing.cutoff)
    review.change(1, 0, "first", [Choice("concept", hidden.id, "accepted")])
    assert [(work.accepted, work.added) for work in review.figures().reviewers] == [(0, 1)]


def test_the_figures_count_the_decisions_that_stand(review):
    decide(review)
    review.change(1, 1, "second", [Choice("concept", LABELLING, "accepted")], finished=True)
    assert review.figures("March") == Figures(1, 1, 0, [Work("first", 0, 1, 0, 2), Work("second", 1, 1, 0, 0)])
