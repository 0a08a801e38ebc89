"""Tables and records as portals, APIs and spreadsheet programs hand them out."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from readers.test_corpora import EXPECTED, LAYOUTS, delimited, fields, read, workbook
from support import json_lines, run_cli

from lexrubric import Failure

FILES = Path(__file__).parent / "tables"
BEES, WAX = "Bees shall be kept in hives.", "Wax, and honey, shall be labelled."


def texts(documents):
    return [(document.id, document.text) for document in documents]


@pytest.mark.parametrize(
    "data",
    [
        f'"id,""text"",note"\r\n"a,{BEES},"\r\n"b,""{WAX}"",x"\r\n',
        f'id,text,note\na,{BEES},\n"b,""{WAX}"",x"\n',  # only the rows that hold quotes
        f'id,text,note;;\na,{BEES},;;\n"b,""{WAX}"",x";;\n',
        f'"id;text",,\n"a;{BEES}",,\n"b;{WAX}",,\n',
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "-"])
def test_rows_wrapped_in_quotes(data, name):
    assert texts(read(data, name)) == [("a", BEES), ("b", WAX)]


PIPED = [
    *(delimited(rows, separator) for rows in LAYOUTS.values() for separator in ",;\t"),
    f'text\n{BEES}\n"{WAX}"\n',
    f"Register\nRef;Title;Remark\n1;{BEES};new\n",
    "id,title,text\n",
    f"ref,holding\n1,{BEES}\n2,{BEES}\n",
    f'id,text\na,"Not closed\nb,{BEES}\nc,{BEES}\n',
    "id,text\n" + f"a,{BEES * 4000}\n" * 2,
]


@pytest.mark.parametrize("data", PIPED, ids=range(len(PIPED)))
def test_a_piped_table_is_read_like_its_file(data):
    def outcomes(name):
        return [item.code if isinstance(item, Failure) else (item.title, item.text) for item in read(data, name)]

    assert outcomes("-") == outcomes("a.csv")


def test_a_pipe_takes_the_options_for_columns():
    done = run_cli("read", "-", "--text-column", "Wording", stdin=f"Wording\n{BEES}\n".encode())
    assert [(line["id"], line["text"]) for line in json_lines(done.stdout)] == [("-:2", BEES)]


@pytest.mark.parametrize(
    "text",
    [
        "Bees, wax\nHives, frames\nHoney, mead\n",
        "Contents\nPart 1\nPart 2\n",
        "Title\nBees Act\nArticle 1\n",
        "Fees\n1,50\n2,50\n3,50\n",
        "Title\tBees Act\nDate\t2031\nArticle 1\n",
    ],
)
def test_piped_prose_stays_one_document(text):
    assert [document.text for document in read(text, "-")] == [text]


def test_fifty_thousand_columns():
    rows = [["text", *map("c{}".format, range(50_000))], [BEES, *"x" * 50_000]]
    assert [document.text for document in read(delimited(rows), "a.csv")] == [BEES]


@pytest.mark.parametrize("subjects", ["<urn:x:1> <urn:x:2>", "urn:x:1 urn:x:2", "<tag:x,2031:1> <info:x/2>"])
def test_annif_subjects_of_any_scheme(subjects):
    assert fields(read(f"{BEES}\t{subjects}\n", "a.tsv")) == [("a.tsv:1", "", BEES, tuple(subjects.split()))]


def test_annif_tsv_that_a_spreadsheet_has_saved():
    found = read('"A ""hive"""\t"<urn:x:1>"\t\n\t\t\nWax.\t<urn:x:2>\t\nBees.\t<urn:x:2>\nNone.\t\n', "a.tsv")
    assert [row[2:] for row in fields(found)][::3] == [('A "hive"', ("<urn:x:1>",)), ("None.", ())]


@pytest.mark.parametrize(
    ("columns", "date"),
    [
        *(({name: "2031-03-04"}, "2031-03-04") for name in ("Date of document", "decision_date", "dateDecided")),
        *(({name: "4.3.2031"}, "2031-03-04") for name in ("Entscheidungsdatum", "Data dell'atto", "Date du document")),
        ({"Date of publication": "2031-05-01", "year": "2031", "fecha_disposicion": "20310304"}, "2031-03-04"),
        ({"Date of document": "", "year": "2031"}, "2031"),
        ({"publication_date": "2031-05-01"}, "2031-05-01"),
        ({"publication_date": "2031-05-01", "title": "Decision of 4 March 2031 on bees"}, "2031-03-04"),
        ({"Date of entry into force": "2031-05-01", "updated": "2031-05-01", "date_modified": "2031-05-01"}, None),
        *(({"date": serial}, "2024-03-14") for serial in ("45365", "45365.0", "45365.604166667", "45365,5", "45,365")),
        *(({"date": unix}, "2024-03-14") for unix in ("1710374400", "1710374400000", "1710370800000")),
        *(
            ({name: "2031-03-04"}, "2031-03-04")
            for name in ("signed_on", "dc:date", "Date (dd/mm/yyyy)", "Beslutsdatum")
        ),
        *(({name: "2031-05-01"}, None) for name in ("Fecha de actualización", "last_action_date", "document_updated")),
        *(({"date": short}, "2024-03-14") for short in ("14-Mar-24", "14.03.24", "3/14/24 10:30", "45365.4375")),
        *(({"date": odd}, "2024-03-14") for odd in ("/Date(1710374400000)/", "20240314120000", "2024. 03. 14.")),
        ({"date": "Thu Mar 14 2024"}, "2024-03-14"),
        ({"date": "2031.0"}, "2031"),
        ({"date": "03.2031"}, "2031"),
        *(({"date": nothing}, None) for nothing in ("0000-00-00", "9999-12-31", "0", "123456", "30/12/1899")),
    ],
)
def test_the_document_s_own_date_among_those_of_an_export(columns, date):
    record = {"text": BEES, **columns}
    assert read(json.dumps(record))[0].date == read(delimited([record, record.values()]), "a.csv")[0].date == date


@pytest.mark.parametrize(
    ("others", "date"),
    [(["25/03/2031"], "2031-03-04"), (["3/25/2031"], "2031-04-03"), (["25/3/2031", "3/25/2031"], "2031")],
)
def test_the_other_rows_tell_the_day_from_the_month(others, date):
    rows = [["date", "text"], *([value, BEES] for value in ["04/03/2031", *others])]
    assert read(delimited(rows), "a.csv")[0].date == date


@pytest.mark.parametrize("data", [f"Wording\n{BEES}\n{BEES}\n", f'"Ref,""Wording"""\n"a,""{BEES}"""\n"b,""{BEES}"""\n'])
def test_a_table_of_unknown_columns_is_not_one_document(data):
    assert read(data, "a.csv")[0].code == "missing-column"
    assert [document.text for document in read(data, "a.csv", text=["Wording"])] == [BEES, BEES]


def test_a_table_in_a_code_fence():
    assert [document.title for document in read(f"```csv\ntitle,year\n{BEES},2031\n```\n", "a.csv")] == [BEES]


def test_page_marks_go_from_a_record():
    assert read(json.dumps({"text": "unfair *412 dismissal and *413 no pay"}))[0].text == "unfair dismissal and no pay"


@pytest.mark.parametrize(
    ("whole", "record"),
    [
        ("<data>{}</data>", "<row><id>{id}</id><text>{text}</text></row>"),
        (
            "<export xmlns='x'><total>2</total><all>{}</all></export>",
            "<case id='{id}'><body><p><i>{text}</i></p></body></case>",
        ),
        (
            "<response>{}</response>",
            "<doc><str name='id'>{id}</str><str name='text'><![CDATA[<p>{text}</p>]]></str></doc>",
        ),
    ],
)
def test_records_in_xml(whole, record):
    export = whole.format("".join(record.format(**fields) for fields in RECORDS))
    assert texts(read(export, "a.xml")) == [("a", BEES), ("b", WAX)]


def test_the_articles_of_an_act_in_xml_are_no_records():
    articles = f"<article><id>1</id><text>{BEES} {WAX}</text></article>" * 2
    assert len(read(f"<file><law>{articles}</law></file>", "a.xml")) == 1


def test_an_export_with_titles_and_details_only():
    header = ["Title", "Author", "CELEX number", "Court", "Neutral citation"]
    row = [BEES, "The Directorate for Bees and Other Useful Insects", "32031R0009", "High Court", "[2031] EWHC 1"]
    (document,) = read(delimited([header, row]), "a.csv")
    assert (document.title, document.identifier, document.court, document.citation) == (BEES, *row[2:])


def test_markup_in_a_field_is_no_text():
    (document,) = read(
        delimited([["title", "text"], ["Bees &amp; <i>Wax</i> Act", f"<p>{BEES}</p><p>{WAX}</p>"]]), "a.csv"
    )
    assert (document.title, document.text) == ("Bees & Wax Act", f"{BEES}\n{WAX}")


RECORDS = [{"id": "a", "text": BEES}, {"id": "b", "text": WAX}]


@pytest.mark.parametrize(
    "download",
    [
        {"total": 2, "results": RECORDS, "facets": [{"name": "x"}] * 3},
        {"title": "Search results", "response": {"docs": [{**record, "date": "2031"} for record in RECORDS]}},
        {"hits": {"total": {"value": 2}, "hits": [{"_id": r["id"], "_source": {"text": r["text"]}} for r in RECORDS]}},
        {"data": [{"id": record["id"], "attributes": {"content": record["text"]}} for record in RECORDS]},
        {"results": {"bindings": [{key: {"type": "literal", "value": r[key]} for key in r} for r in RECORDS]}},
        {"content": RECORDS, "page": 0},
        {"title": "Your search", "results": RECORDS},
        {"2030": RECORDS[:1], "2031": RECORDS[1:], "links": [{"title": "Next", "href": "x"}]},
        {record["id"]: {"text": record["text"]} for record in RECORDS},
        [{"page": 1, "items": RECORDS[:1]}, {"page": 2, "items": RECORDS[1:]}],
        [{"id": record["id"], "text": {"en": record["text"]}} for record in RECORDS],
        {"id": {"0": "a", "1": "b"}, "text": {"0": BEES, "1": WAX}},
        {"columns": ["id", "text"], "data": [["a", BEES], ["b", WAX]]},
    ],
)
@pytest.mark.parametrize(("indent", "name"), [(None, "a.json"), (None, "-"), (1, "a.json"), (0, "-")])
def test_records_under_a_wrapper(download, indent, name):
    assert texts(read(json.dumps(download, indent=indent), name)) == [("a", BEES), ("b", WAX)]


def test_a_document_s_own_parts_are_not_a_download():
    case = {
        "id": 7,
        "court": {"id": 1, "name": "High Court"},
        "casebody": {"opinions": [{"text": BEES}, {"text": WAX}]},
    }
    (document,) = read(json.dumps(case))
    assert (document.id, document.text) == ("7", f"{BEES}\n{WAX}")


def test_a_key_can_be_named_at_any_depth():
    download = json.dumps({"items": [{"ref": "a", "act": {"wording": {"en": BEES, "fr": "Les abeilles."}}}]})

    assert texts(read(download, text=["act.wording.en"], id="ref")) == [("a", BEES)]
    assert texts(read(json.dumps({"items": [{"ref": "a", "wording": BEES}]}), text=["wording"], id="ref")) == [
        ("a", BEES)
    ]
    assert read(download)[0].code == "missing-column"


def test_a_description_stands_in_only_where_nothing_else_can_be_the_text():
    (annif,) = read(json.dumps({"metadata": {"title": "Honey", "description": WAX}}))
    assert (annif.title, annif.text) == ("Honey", WAX)
    assert read(f"text,title,abstract\n,Bees,{BEES}\n", "a.csv")[0].text == BEES
    assert read(f"summary,wording\nOn bees,{BEES} {BEES}\n", "a.csv")[0].code == "missing-column"


HTML_TABLE = f"""<table><tr><td>Exported</td></tr></table><table><tr><th colspan=3>Register</th></tr>
<tr><th>group</th><th>id</th><th>text</th></tr><tr><td rowspan=2>1</td><td>a</td><td>{BEES}</td></tr>
<tr><td>b</td><td><b>Wax</b><s>Gone</s><span hidden>Gone</span>{WAX[3:]}</td></tr></table>"""
SPREADSHEET_ML = f"""<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Acts"><Table>
<Row><Cell><Data>id</Data></Cell><Cell><Data>note</Data></Cell><Cell><Data>text</Data></Cell></Row>
<Row><Cell><Data>a</Data></Cell><Cell ss:Index="3"><Data>{BEES}</Data></Cell></Row>
<Row><Cell ss:MergeAcross="1"><Data>b</Data></Cell><Cell><Data>{WAX}</Data></Cell></Row>
</Table></Worksheet></Workbook>"""


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (HTML_TABLE, "a.xls"),
        (HTML_TABLE.encode("utf-16"), "a.xls"),
        (f'<html xmlns:x="urn:schemas-microsoft-com:office:excel"><body>{HTML_TABLE}', "-"),
        (SPREADSHEET_ML, "a.xml"),
        (f"id\ttext\na\t{BEES}\nb\t{WAX}\n", "a.xls"),
        (
            "MIME-Version: 1.0\nX-Document-Type: Workbook\nContent-Type: multipart/related; boundary=b\n\n"
            "--b\nContent-Type: text/html\n\n<html><frameset></html>\n"
            f"--b\nContent-Type: text/html\n\n{HTML_TABLE}\n--b--",
            "a.mht",
        ),
    ],
    ids=range(6),
)
def test_excel_files_that_are_something_else(data, name):
    assert texts(read(data, name)) == [("a", BEES), ("b", WAX)]


def test_a_page_is_no_spreadsheet_unless_it_says_so():
    assert len(read(f"<html><body>{HTML_TABLE}", "act.html")) == 1
    assert read("<html><body><p>Please log in.</p></body></html>", "a.xls")[0].code == "no-table"


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_older_and_open_workbooks(suffix):
    documents = read((FILES / f"register.{suffix}").read_bytes(), f"a.{suffix}")
    assert fields(documents) == EXPECTED
    assert [document.date for document in documents] == ["2031-03-04", None]


def test_an_ods_sheet_that_repeats_itself_past_the_limit_is_refused():
    with zipfile.ZipFile(FILES / "register.ods") as small, zipfile.ZipFile(data := io.BytesIO(), "w") as large:
        for name in small.namelist():
            repeats = b'<table:table-row table:number-rows-repeated="9000000" '
            large.writestr(name, small.read(name).replace(b"<table:table-row ", repeats))
    assert read(data.getvalue(), "a.ods")[0].code == "too-large"


def test_a_column_of_paths_is_never_the_text():
    for data in ("id,text\na,Bees Act.pdf\nb,acts\\wax.docx\n", workbook(a=[["Content"], ["C:\\Acts\\bees"]])):
        (refused,) = read(data, "a.csv")
        assert (refused.code, refused.remedy[:38]) == ("path-as-text", "To read the files, give --path-column ")
    assert '--path-column "File"' in read("ref,File\na,bees.pdf\n", "a.csv")[0].cause

    lines = [{"text": text} for text in (BEES, "acts/bees.pdf", "https://a.example/1", "See the form in annex.pdf")]
    assert [isinstance(item, Failure) for item in read(json.dumps(lines))] == [False, True, True, False]


def test_an_upload_reads_no_path(tmp_path):
    (private := tmp_path / "private.txt").write_text(BEES)
    for name in ("a.csv", "-", str(tmp_path / "a.csv")):
        assert [item.code for item in read(f"id,file\na,{private}\n", name, path="file")] == ["path-not-followed"]
