"""Each format is read back by a parser that had no part in writing it."""

import io
import json
import re

import openpyxl
import pymarc
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from writers.parsers import page, table

from lexrubric import Catchphrase, Document, Evidence, Result, Suggestion, write
from lexrubric.errors import UsageError
from lexrubric.readers import read_all_bytes
from lexrubric.writers import xlsx

KINDS = ["concepts", "catchphrases", "matches", "text"]
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.mark.parametrize("format", ["csv", "csv-semicolon", "tsv", "xlsx"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_table_has_a_row_for_each_finding_and_each_cause(sample, kind, format):
    *found, failed, empty = table(sample.written(kind, format), format)

    assert [row["id"] for row in found] == ["32031R0012"] * (1 if kind == "text" else 2)
    assert found[0]["title"].lstrip("'").startswith('=HYPERLINK("x") </title>')
    assert (found[0]["cause"], found[0]["notes"]) == ("", "page 2 is a scan")
    assert (failed["id"], failed["cause"], failed["code"]) == ("bad <1>.pdf", "a scan", "scan")
    assert empty["id"] == "08133"
    assert empty["text"] == "Nothing." if kind == "text" else empty["code"] == "nothing-found"


@pytest.mark.parametrize(("format", "score"), [("csv", "0.97"), ("csv-semicolon", "0,97"), ("xlsx", 0.97)])
def test_concept_columns(sample, format, score):
    row = table(sample.written("concepts", format), format)[0]

    assert (row["concept_id"], row["label"], row["score"]) == ("0042", "apiculture", score)
    assert row["evidence"].startswith("Growers shall warn every | =HYPER")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_text_too_long_for_a_cell_goes_on_in_the_next_rows(sample, format):
    text = "bees and 🐝 " * 9000 + "end"
    rows = table(sample.written("text", format, [Result(Document(text, id="a"))]), format)

    assert "".join(row["text"] for row in rows) == text
    assert max(len(row["text"].encode("utf-16-le")) // 2 for row in rows) <= 32_767


def test_a_workbook_goes_on_in_a_new_sheet_and_takes_no_markup(sample, monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 2)
    results = [Result(Document("<r><t>a</t></r>", id=str(number))) for number in range(5)]
    book = openpyxl.load_workbook(io.BytesIO(sample.written("text", "xlsx", results)))

    assert [[cell.value for cell in sheet["A"][1:]] for sheet in book] == [["0", "1"], ["2", "3"], ["4"]]
    assert book.active["G2"].value == "<r><t>a</t></r>"


@pytest.mark.parametrize("kind", KINDS)
def test_json_lines(sample, kind):
    first, second = map(json.loads, sample.written(kind, "jsonl").splitlines())

    assert (first["id"], first["title"], second["id"]) == ("32031R0012", sample.hostile, "08133")
    assert set(first) & set(KINDS) == {kind}
    if kind == "concepts":
        assert first["concepts"][0]["evidence"][0] == {
            "field": "text",
            "start": 0,
            "end": 24,
            "text": sample.text[:24],
            "marks": [[0, 7], [14, 18]],
        }


@pytest.mark.parametrize("kind", KINDS)
def test_json_is_one_array_of_the_same_records(sample, kind):
    assert json.loads(sample.written(kind, "json")) == [*map(json.loads, sample.written(kind, "jsonl").splitlines())]
    assert json.loads(sample.written(kind, "json", [])) == []


def test_json_of_texts_is_read_back_as_a_corpus(sample):
    documents = read_all_bytes(sample.written("text", "json"), "texts.json")
    assert [(d.id, d.text) for d in documents] == [("32031R0012", sample.text), ("08133", "Nothing.")]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("The hive's lease ended.", "The hive's *lease* ended."),
        (
            f"{'Honeycombs ' * 9}lease\n{'beekeepers ' * 9}",
            f"…{'Honeycombs ' * 4}*lease*{' beekeepers' * 4}…",
        ),
    ],
)
def test_the_terminal_table_shows_a_catchphrase_among_its_words(sample, text, shown):
    place = Evidence("text", text.index("lease"), text.index("lease") + 5, "lease")
    result = Result(Document(text, id="a"), catchphrases=(Catchphrase("lease", 0.5, (place,)),))
    assert sample.written("catchphrases", "table", [result]).decode().endswith(f"  {shown}\n")
    for format in ("csv", "akn"):
        assert shown.replace("*", "") in sample.written("catchphrases", format, [result]).decode()


@pytest.mark.parametrize("kind", [*KINDS, "headnote", "audit"])
def test_the_terminal_table_has_no_control_characters(sample, kind):
    shown = sample.written(kind, "table").decode()

    assert not CONTROLS.search(shown)
    assert "failed: a scan [scan]" in shown
    assert {"concepts": "0.97   0042  apiculture", "catchphrases": "0.80   beekeeper"}.get(kind, "32031R0012") in shown


def test_turtle(sample):
    act = rdflib.URIRef("http://publications.europa.eu/resource/celex/32031R0012")
    graphs = {kind: rdflib.Graph().parse(data=sample.written(kind, "turtle"), format="turtle") for kind in KINDS}

    for predicate in (rdflib.DCTERMS.subject, rdflib.URIRef("http://data.europa.eu/eli/ontology#is_about")):
        concepts = set(graphs["concepts"].objects(act, predicate))
        assert len(concepts) == 2
        assert rdflib.URIRef("http://eurovoc.europa.eu/0042") in concepts
    assert (act, rdflib.DCAT.keyword, rdflib.Literal("beekeeper", lang="en")) in graphs["catchphrases"]
    assert (act, rdflib.DCTERMS.relation, rdflib.URIRef("urn:lexrubric:document:case%201")) in graphs["matches"]
    assert graphs["text"].value(act, rdflib.DCTERMS.title) == rdflib.Literal(
        CONTROLS.sub(" ", sample.hostile), lang="en"
    )


@pytest.mark.parametrize(("kind", "tag"), [("concepts", "650"), ("catchphrases", "653"), ("matches", "787")])
def test_marcxml(sample, kind, tag):
    record, empty = pymarc.parse_xml_to_array(io.BytesIO(sample.written(kind, "marcxml")), strict=True)

    assert (record["001"].data, len(record["008"].data), len(str(record.leader))) == ("32031R0012", 40, 24)
    assert [f["8"] for f in record.get_fields(tag)] == [f["8"] for f in record.get_fields("883")] == ["1\\p", "2\\p"]
    assert not empty.get_fields(tag, "883")
    if kind == "concepts":
        subject, provenance = record["650"], record["883"]
        assert (*subject.indicators, subject["a"], subject["2"]) == (" ", "7", "apiculture", "eurovoc")
        assert (subject["0"], provenance.indicator1, provenance["c"]) == ("http://eurovoc.europa.eu/0042", "0", "0.97")


def test_marcxml_marks_reviewed_concepts_as_partly_generated():
    reviewed = Result(Document("Bees"), concepts=(Suggestion("1", "urn:1", "apiculture", 1.0),), reviewed=True)
    write(reviewed, stream := io.BytesIO(), format="marcxml")
    (record,) = pymarc.parse_xml_to_array(io.BytesIO(stream.getvalue()), strict=True)
    assert record["883"].indicator1 == "1"


@pytest.mark.parametrize(
    ("kind", "value"), [("concepts", "http://eurovoc.europa.eu/0042"), ("catchphrases", "beekeeper")]
)
def test_akoma_ntoso(sample, kind, value):
    root = etree.XML(sample.written(kind, "akn"))
    (classification,) = root.iter("{http://docs.oasis-open.org/legaldocml/ns/akn/3.0}classification")
    ids = root.xpath("//@eId")

    assert [len(classification), classification[0].get("value")] == [2, value]
    assert len(set(ids)) == len(ids)
    assert {link[1:] for link in root.xpath("//@*[starts-with(., '#')]")} <= set(ids)


@pytest.mark.parametrize("kind", ["matches", "text"])
def test_akoma_ntoso_refuses_what_is_no_classification(sample, kind):
    with pytest.raises(UsageError, match=f"no place for {kind}"):
        sample.written(kind, "akn")


@pytest.mark.parametrize("kind", [*KINDS, "headnote", "audit"])
def test_the_report_is_self_contained_and_holds_no_markup_from_a_document(sample, kind):
    tree = page(sample.written(kind, "html"))
    links = tree.xpath("//@href")

    assert not tree.xpath("//script | //link | //@src")
    assert all(link.startswith("http://eurovoc") or tree.xpath("//*[@id = $id]", id=link[1:]) for link in links)
    assert tree.xpath("string(//div[@class='text'])") == CONTROLS.sub(" ", sample.text)
    assert tree.xpath("string(//article[@class='failed'])") == "bad <1>.pdfa scan"


@given(st.text("ab <&é🐝\n", min_size=2, max_size=30), st.data())
def test_exactly_the_evidence_is_highlighted(sample, text, data):
    spans = data.draw(st.lists(st.sets(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted), max_size=4))
    concepts = tuple(Suggestion("1", "", "c", 0.5, (Evidence("text", a, b, text[a:b]),)) for a, b in spans)
    tree = page(sample.written("concepts", "html", [Result(Document(text, id="a"), concepts=concepts)]))

    assert tree.xpath("string(//div[@class='text'])") == text
    covered = [character for at, character in enumerate(text) if any(start <= at < end for start, end in spans)]
    assert "".join(tree.xpath("//mark//text()")) == "".join(covered)
