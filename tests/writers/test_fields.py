"""Headnotes, audits, certainty, marks and reviewed results, in every format that has a place for them."""

import datetime
import io
import json
from dataclasses import replace

import openpyxl
import pytest
import rdflib
from lxml import etree
from writers.parsers import graph, marc, page, table

from lexrubric import Catchphrase, Document, Evidence, Result, Suggestion
from lexrubric.document import LinkedCase, Links, Source
from lexrubric.errors import UsageError
from lexrubric.readers.corpora.rows import Row, Table
from lexrubric.writers import FORMATS, links

TEXT_FORMATS = [name for name, format in FORMATS.items() if not format.binary]
ABOUT = rdflib.URIRef("http://data.europa.eu/eli/ontology#is_about")
HONEY = Suggestion("1907", "http://eurovoc.europa.eu/1907", "honey", 0.9)


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_certainty_court_and_citation_are_in_every_format(sample, format):
    assert ("0,73" if format == "csv-semicolon" else "0.73") in sample.written("concepts", format).decode()
    judgment = sample.written("headnote", format).decode()
    for part in ("Court of Appeal", "[2031] EWCA Civ 7", "Tort", "Bees Act 2031", "s 2(1)", "Hale v Drone", "UKSC 2"):
        assert part in judgment or (part, format) == ("Tort", "turtle")


def test_a_document_with_no_concept_keeps_its_certainty(sample):
    (row,) = table(sample.written("concepts", "xlsx", [Result(Document("a"), concepts=(), certainty=0.1)]), "xlsx")
    assert (row["certainty"], row["code"]) == (0.1, "nothing-found")


def test_a_headnote_reads_as_in_a_law_report(sample):
    (result, *_) = sample.results["headnote"]
    plain = replace(
        result.headnote, catchphrases=result.catchphrases[:1], cases=result.headnote.cases[:2], outcome=None
    )
    assert sample.written("headnote", "table", [replace(result, headnote=plain)]).decode().splitlines() == [
        *("Orlebar v Quickhaul", "Court of Appeal · 2031-03-03 · [2031] EWCA Civ 7 · 32031R0012", ""),
        *("Tort — Beekeeper", "", "Issue", "  Growers shall warn every beekeeper.", ""),
        *("Legislation", "  Bees Act 2031, s 1, s 2(1)", ""),
        *("Cases cited", "  Hale v Drone [2030] AC 1", "  [2029] UKSC 2"),
    ]


def test_a_headnote_in_each_structured_format(sample):
    full, empty = map(json.loads, sample.written("headnote", "jsonl").splitlines())
    assert full["legislation"][0]["provisions"] == ["s 1", "s 2(1)"]
    assert (empty["areas"], empty["issue"], empty["outcome"], "text" in empty) == ([], None, None, False)

    parts = [(row["part"], row["rank"]) for row in table(sample.written("headnote", "xlsx"), "xlsx")]
    assert parts[:4] == [("area", 1), ("catchphrase", 1), ("catchphrase", 2), ("issue", 1)]

    rdf = graph(sample.written("headnote", "turtle"))
    assert rdflib.URIRef("urn:lexrubric:area:tort") in set(rdf.objects(None, rdflib.DCTERMS.subject))
    assert len(list(rdf.objects(None, rdflib.DCTERMS.references))) == 4

    tags = [field.tag for field in marc(sample.written("headnote", "marcxml"))[0].fields]
    assert tags == sorted(tags)
    assert {"110", "520", "524", "650", "653", "787"} < set(tags)
    assert etree.XML(sample.written("headnote", "akn")).xpath("//@value[. = 'urn:lexrubric:area:tort']")


def test_an_audit(sample):
    wrong, right = map(json.loads, sample.written("audit", "jsonl").splitlines())
    assert (wrong["missing"][0]["id"], wrong["retired"][0]["replaced_by"][0]["id"]) == ("0042", "0042")
    assert (right["missing"], right["doubtful"], right["retired"], right["concern"]) == ([], [], [], 0)

    *found, _, fine = table(sample.written("audit", "csv"), "csv")
    assert [(row["finding"], row["replaced_by"]) for row in found] == [
        ("missing", ""),
        ("doubtful", ""),
        ("retired", "0042 apiculture"),
    ]
    assert fine["cause"] == "nothing looks wrong"
    with pytest.raises(UsageError, match="no place for an audit"):
        sample.written("audit", "turtle")


def test_the_words_that_counted_are_set_off(sample):
    assert "*Growers* shall *warn* every" in sample.written("concepts", "table").decode()
    tree = page(sample.written("concepts", "html"))
    assert tree.xpath("//a[@class='quote']/strong/text()") == ["Growers", "warn"]
    assert tree.xpath("//div[@class='text']//strong/text()") == ["Growers", "warn"]


@pytest.mark.parametrize(("format", "shown"), [("table", "*honey*"), ("html", "<strong>honey</strong> ends</a>")])
def test_a_long_passage_is_shown_from_near_its_marked_word(sample, format, shown):
    text = "word " * 80 + "honey ends"
    concept = replace(HONEY, evidence=(Evidence("text", 0, len(text), text, ((400, 405),)),))
    assert shown in sample.written("concepts", format, [Result(Document(text), concepts=(concept,))]).decode()


def test_the_report_opens_with_its_contents(sample):
    tree = page(sample.written("concepts", "html"))
    assert [link[1:] for link in tree.xpath("//nav[following::main]//a/@href")] == tree.xpath("//article/@id")
    assert tree.xpath("//@data-code") == ["scan"]


@pytest.mark.parametrize("format", ["csv", "table", "html"])
def test_people_s_decisions_get_no_reasons_of_the_model(sample, format):
    none = Result(Document("Bees."), concepts=(), reviewed=True)
    typed = Result(Document("Bees."), catchphrases=(Catchphrase("nuisance", 1.0, quoted=False),), reviewed=True)

    assert "the reviewers accepted no concept" in sample.written("concepts", format, [none]).decode()
    assert "not in the text" not in sample.written("catchphrases", format, [typed]).decode()


def test_two_files_with_one_name_stay_two_records(sample, monkeypatch):
    monkeypatch.setattr(links, "_RECENT_NAMES", 1)
    ids = ["document.txt", "document.txt~2", "a", "document.txt", "document.txt"]
    results = [Result(Document("Bees.", f"Act {n}", id), concepts=(HONEY,)) for n, id in enumerate(ids)]

    assert len(set(graph(sample.written("concepts", "turtle", results)).subjects())) == 5
    assert [record["001"].data for record in marc(sample.written("concepts", "marcxml", results))] == [
        *ids[:3],
        "document.txt~3",
        "document.txt~4",
    ]
    works = etree.XML(sample.written("concepts", "akn", results)).xpath("//*[local-name() = 'FRBRuri']/@value")
    assert len(set(works)) == 6  # with the collection itself


@pytest.mark.parametrize(
    ("celex", "in_address", "is_legislation"),
    [
        *((celex, celex, True) for celex in ("02016R0679-20160504", "52024XC01234", "32023M10807", "12016E101")),
        *((celex, celex, True) for celex in ("92019E001234", "52016PC0593", "E2019C0012")),
        ("12016E/TXT", "12016E%2FTXT", True),
        ("12016M/PRO/02", "12016M%2FPRO%2F02", True),
        ("02016ME/TXT-20240901", "02016ME%2FTXT-20240901", True),
        ("C2019/123/01", "C2019%2F123%2F01", True),
        ("21994A0103(01)R(02)", "21994A0103%2801%29R%2802%29", True),
        ("72016L0680POL_258600", "72016L0680POL_258600", True),
        *((celex, celex, False) for celex in ("62018CJ0311", "62018CJ0311_SUM", "E2018J0001")),
    ],
)
def test_every_form_of_celex_number_has_its_public_address(sample, celex, in_address, is_legislation):
    rdf = graph(sample.written("concepts", "turtle", [Result(Document("Bees.", id=celex), concepts=(HONEY,))]))
    assert set(map(str, rdf.subjects())) == {f"http://publications.europa.eu/resource/celex/{in_address}"}
    assert ((None, ABOUT, None) in rdf) == is_legislation


@pytest.mark.parametrize("id", ["12016", "2016/679", "C-311/18", "32016R0679.pdf", "20160504", "12016E/a b"])
def test_other_ids_are_not_taken_for_celex_numbers(id):
    assert links.document_iri(id).startswith("urn:lexrubric:")


def test_a_workbook_keeps_each_kind_of_value(sample):
    cells = ["_x0041_ ", "007", 7, -0.5, True, datetime.datetime(2031, 3, 4), datetime.datetime(2031, 3, 4, 12, 30)]
    row = Row.keeping(Source("a"), Table(tuple("abcdefg"), "a/b" * 20), cells)
    book = openpyxl.load_workbook(io.BytesIO(sample.written("text", "xlsx", [Result(Document("a", source=row))])))

    assert book.sheetnames == [("a b" * 20)[:31]]
    assert [cell.value for cell in book.active[2][1:7]] == cells[1:]
    assert book.active["A2"].value in ("_x0041_ ", "_x005F_x0041_ ")  # openpyxl undoes the escape only in places


@pytest.mark.parametrize("format", ["table", "html", "csv"])
def test_a_match_shows_its_citation_and_both_passages(sample, format):
    (result, *_) = sample.results["matches"]
    match = replace(result.matches[0], title="Hale v Drone", passage=Evidence("text", 0, 7, "A swarm"))
    shown = sample.written("matches", format, [replace(result, matches=(match,))]).decode()
    assert all(part in shown for part in ("Hale v Drone", "[2032] UKSC 1", "Growers", "A swarm", "case 1"))
    assert ("[2032] UKSC 1,3," if format == "csv" else "cited by 3") in shown


def test_a_shown_case(sample):
    text = "Far off. " * 100 + "The swarm was lost." + " Far off." * 100
    cites, cited_by = LinkedCase(None, None, ("[2030] AC 1",)), LinkedCase("b", "Hale v Drone", date="2033")
    links = Links((cites,), (cited_by,), Evidence("text", 900, 919, text[900:919]))
    case = [Result(Document(text, "Re Bees", "a"), links=links)]

    lines = sample.written("case", "table", case).decode().splitlines()
    assert lines[3:8] == ["Cites", "  [2030] AC 1 · not in the index", "", "Cited by", "  Hale v Drone · 2033 · b"]
    assert "*The swarm was lost.*" in (shown := " ".join(lines)) and len(shown) < 1100
    record = json.loads(sample.written("case", "jsonl", case))
    assert (record["text"], record["cited_by"][0]["id"], record["passage"]["start"]) == (text, "b", 900)
    assert [row["link"] for row in table(sample.written("case", "csv", case), "csv")] == ["cites", "cited_by"]
    assert page(sample.written("case", "html", case)).xpath("string(//mark)") == "The swarm was lost."
