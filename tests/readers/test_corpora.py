import csv
import gzip
import io
import json
import lzma
from functools import partial
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import json_lines, run_cli

import lexrubric
from lexrubric import Failure
from lexrubric.readers import Columns, read_all_bytes

ROWS = [
    ["id", "title", "text", "labels"],
    ["08133", "Ruches", 'Les ruches, même vides;\nsont "déclarées" à la mairie.', "1851; bee keeping"],
    ["b", "Vergers", "Un verger en fleurs ne peut être traité.", "http://eurovoc.europa.eu/12 <http://x.example/3>"],
]
EXPECTED = [
    (*ROWS[1][:3], ("1851", "bee keeping")),
    (*ROWS[2][:3], ("http://eurovoc.europa.eu/12", "<http://x.example/3>")),
]


def read(data, name="corpus", **columns):
    return list(read_all_bytes(data.encode() if isinstance(data, str) else data, name, columns=Columns(**columns)))


def fields(documents):
    return [(document.id, document.title, document.text, document.labels) for document in documents]


def delimited(rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows)
    return stream.getvalue()


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


LAYOUTS = {
    "plain": ROWS,
    "reordered": [row[::-1] for row in ROWS],
    "headers": [[" Document ID", "TITRE", "Full_Text", "EuroVoc"], *ROWS[1:]],
    "title row": [["Acts of 2031"], [], *ROWS],
    "empty rows": [ROWS[0], [], ROWS[1], ["", "", "", ""], ROWS[2], []],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(("name", "encoding"), [("a.csv", "utf-8-sig"), ("a.csv", "cp1252"), ("a.txt", "utf-16")])
def test_tables_as_people_keep_them(layout, separator, name, encoding):
    assert fields(read(delimited(LAYOUTS[layout], separator).encode(encoding), name)) == EXPECTED


@pytest.mark.parametrize("layout", LAYOUTS)
def test_workbooks(layout):
    assert [row[1:] for row in fields(read(workbook(acts=LAYOUTS[layout])))] == [row[1:] for row in EXPECTED]


def test_a_workbook_keeps_ids_and_names_the_sheets_it_leaves_out():
    data = workbook(
        help=[["How to fill this in"]], acts=[ROWS[0], ["08133", "", "Bees.", 1851], [7, "", "Wasps.", None]]
    )
    first, second = read(data)

    assert (first.id, first.labels, second.id) == ("08133", ("1851",), "7")
    assert "'help' was left out" in first.notes[0]
    assert "'help', 'acts'" in read(data, sheet="other")[0].cause


def test_a_column_that_cannot_be_told_is_asked_for(tmp_path):
    (table := tmp_path / "a.csv").write_text("ref,holding,reasons\nC-1,Bees win.,They sting.\n")
    refused = run_cli("read", table)
    named = run_cli("read", table, "--text-column", "Holding", "--text-column", "reasons", "--id-column", "ref")

    assert refused.returncode == 1
    assert (
        "The columns are: 'ref', 'holding', 'reasons'. Name it with --text-column. [missing-column]" in refused.stderr
    )
    assert [(r["id"], r["text"]) for r in json_lines(named.stdout)] == [("C-1", "Bees win.\nThey sting.")]
    assert "has no column 'body'" in read(table.read_text(), "a.csv", text=["body"])[0].cause
    assert "--labels-column" in read("text,topic\nBees.,1851\n", "a.csv", labelled=True)[0].cause


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        *((typed, "2031-03-14") for typed in ("14/03/2031", "3/14/2031 0:00", "14-3-2031", "2031/03/14", "14.3.2031")),
        ("03/03/2031", "2031-03-03"),
        ("01/02/2031", "2031"),
        ("14/03/31", None),
    ],
)
def test_a_date_in_figures_is_kept_as_far_as_it_is_certain(typed, date):
    assert read(f"text,date\nBees.,{typed}\n", "a.csv")[0].date == date


def test_a_table_needs_no_suffix():
    assert [document.text for document in read("ref,text\na,Bees.\nb,Wax.\n", "-")] == ["Bees.", "Wax."]


def test_a_broken_row_takes_no_other_with_it():
    found = read('id,text\na,"Not closed\nb,Fine\nc,One, too many\nd,"Fine, too"\n', "a.csv")
    assert [item.source[-6:] if isinstance(item, Failure) else item.id for item in found] == [
        "line 2",
        "b",
        "line 4",
        "d",
    ]


def test_tsv_without_quoting_keeps_its_quotation_marks():
    assert read('id\ttext\na\t"Hive" means a box\n', "a.tsv")[0].text == '"Hive" means a box'


def test_a_law_with_commas_and_tabs_is_no_table():
    text = "Title\n" + "".join(f"{n}.\tHives, frames, and wax; all are kept clean.\n" for n in range(30))
    assert [document.text for document in read(text, "act.txt")] == [text]


def test_a_code_page_that_shows_late_in_a_long_table():
    rows = "id,text\n" + "a,Plain words only\n" * 70_000 + "z,Les ruches déclarées à la mairie près du château\n"
    assert read(rows.encode("cp1252"), "a.csv")[-1].text.endswith("déclarées à la mairie près du château")


@given(
    st.lists(st.text('ab é,;"\n\t|', min_size=1, max_size=20).map(str.strip).filter(bool), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_cell_survives(texts, separator):
    data = delimited([["id", "text"], *enumerate(texts)], separator)
    assert [document.text for document in read(data, "a.csv")] == texts


def test_annif_files():
    uri = "http://eurovoc.europa.eu/1851"
    record = {
        "document_id": "a",
        "text": "Bees.",
        "metadata": {"title": "T"},
        "subjects": [{"uri": uri}, {"label": "wax"}],
    }

    assert fields(read(f'"Bees", or wasps\t<{uri}> {uri}\n')) == [
        ("corpus:1", "", '"Bees", or wasps', (f"<{uri}>", uri))
    ]
    assert fields(read(f"text,subject_uris,document_id\nBees.,{uri},a\n")) == [("a", "", "Bees.", (uri,))]
    for data in (json.dumps(record), json.dumps(record, indent=2), json.dumps([record], indent=2)):
        assert fields(read(data)) == [("a", "T", "Bees.", (uri, "wax"))]


def test_annif_folders(tmp_path, make):
    files = {"a.txt": "Bees.", "a.tsv": "<http://x.example/1>\tbee\n", "b.txt": "Wax.", "b.key": "wax\nhoney trade\n"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    expected = [("a.txt", "", "Bees.", ("<http://x.example/1>",)), ("b.txt", "", "Wax.", ("wax", "honey trade"))]

    assert fields(lexrubric.read_all(tmp_path)) == fields(read(make.zip(files))) == expected


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress, lambda data: data.decode().encode("utf-16")])
def test_json_lines(pack, caplog):
    lines = [
        '\ufeff{"id": 7, "lang": "en-GB", "year": 2031, "text": "Bees Act 2031\\nArticle 1", "labels": [12, "c_1"]}',
        "",
        '{"id": "cut", "text": ',
        '["a list"]',
        '{"id": "empty", "text": " "}',
        '{"ID": "last", "Lang": "FRA", "Title": NaN, "Text": "half a pair \\ud83d"}',
    ]
    first, *failures, last = read(pack("\r\n".join(lines).encode()), "acts")

    assert (first.id, first.lang, first.year, first.title, first.labels) == (
        "7",
        "en",
        2031,
        "Bees Act 2031",
        ("12", "c_1"),
    )
    assert [failure.source for failure in failures] == ["acts, line 3", "acts, line 4", "acts, line 5"]
    assert (last.id, last.lang, last.text) == ("last", "fr", "half a pair ?")
    assert "acts, line 2: blank" in caplog.text


def test_a_corpus_whose_first_line_is_broken():
    for first in ('{"text": "cut', "oops"):
        assert [type(item) is Failure for item in read(first + '\n{"text": "Bees."}\n', "a.jsonl")] == [True, False]


@pytest.mark.parametrize("count", [300, 30_000])
def test_a_cut_off_corpus_keeps_what_came_before(count):
    data = gzip.compress("".join(f'{{"text": "Bee number {n}"}}\n' for n in range(count)).encode())
    *documents, failure = read(data[:-40])

    assert len(documents) > 0.8 * count
    assert "cut short" in failure.cause


@pytest.mark.parametrize("compress", [gzip.compress, partial(lzma.compress, preset=0)])
@pytest.mark.parametrize("missing", [0, 3000])
def test_a_large_compressed_file_gives_what_its_bytes_give(tmp_path, compress, missing):
    random = Random(1)
    data = compress("".join(f'{{"text": "Bee {random.randbytes(500).hex()}"}}\n' for _ in range(1500)).encode())
    (path := tmp_path / "bees.jsonl.z").write_bytes(data := data[: len(data) - missing])

    def told(items):
        return [item.cause if isinstance(item, Failure) else item.text for item in items]

    found = told(lexrubric.read_all(path))

    assert len(data) > 500_000
    assert found == told(read(data))
    assert ("cut short" in found[-1]) == bool(missing)
    assert len(found) > 1400


def test_each_line_of_json_is_decoded_or_refused_on_its_own():
    text = "Les ruches déclarées à la mairie près du château sont protégées dès l'été."
    line = f'{{"text": "{text}"}}\n'
    clean, code_page, mixed = read(line.encode() + line.encode("cp1252") + line.encode()[:-3] + b'\xe9"}', "a.jsonl")

    assert clean.text == code_page.text == text
    assert "mixes UTF-8 with another encoding, after" in mixed.cause
