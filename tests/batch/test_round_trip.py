"""A documentalist's sheet: files read from its paths, and the sheet given back with the results added."""

import csv
import datetime
import zipfile

import openpyxl
import pytest
from batch.batches import TEXTS, interrupted
from support import json_lines, run_cli

import lexrubric
from lexrubric.errors import UsageError
from lexrubric.readers import Columns

HEADER = ["Ref", "File", "Received", "Fee", "notes", None]
ROWS = [
    ["007", "acts/bees é.txt", datetime.datetime(2031, 3, 4), -1.5, "=mine", "x"],
    ["008", "acts/gone.pdf", None, 2, None, None],
    ["009", None, None, None, "to come", None],
    ["010", '"acts\\appeal.txt"', None, None, None, None],
]
KEEP = Columns(path="File", keep=True)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "desk" / "acts").mkdir(parents=True)
    for name, text in zip(("bees é.txt", "appeal.txt"), TEXTS, strict=True):
        (tmp_path / "desk" / "acts" / name).write_text(text, "utf-8")
    return tmp_path / "desk"


def save(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(path)
    return path


def loaded(path):
    return {sheet.title: [list(row) for row in sheet.values] for sheet in openpyxl.load_workbook(path)}


def test_the_sheet_comes_back_with_a_row_for_each_document(folder, tmp_path):
    save(folder / "register.xlsx", Acts=[["Register of acts"], HEADER, *ROWS])
    call = ("suggest", "desk/register.xlsx", "--path-column", "file", "--keep-columns", "-o", "out.xlsx")
    done = run_cli(*call, cwd=tmp_path)
    header, *rows = loaded(tmp_path / "out.xlsx")["Acts"]
    added = [dict(zip(header[6:], row[6:], strict=True)) for row in rows]
    concepts = lexrubric.suggest(folder / "acts" / "bees é.txt")

    assert done.returncode == 1
    assert (header[:5], [row[:6] for row in rows]) == (HEADER[:5], ROWS)
    assert added[0]["concept_ids"].split("; ") == [concept.id for concept in concepts]
    assert added[0]["concept_labels"].split("; ") == [concept.label for concept in concepts]
    assert [row["code"] for row in added[:3]] == [None, "missing-file", "empty"]
    assert added[3]["certainty"] is not None
    assert header[-1] == "lexrubric_notes"


def test_a_row_s_own_values_win_over_its_file_s(folder):
    (sheet := folder / "a.csv").write_text("title,path,labels\nMine,acts/appeal.txt,1; 2\n,acts/bees é.txt,\n", "utf-8")
    mine, other = lexrubric.read_all(sheet, columns=Columns(path="path"))

    assert (mine.id, mine.title, mine.labels, mine.text) == ("acts/appeal.txt", "Mine", ("1", "2"), TEXTS[1])
    assert other.title == lexrubric.read(folder / "acts" / "bees é.txt").title != ""


def test_paths_as_people_paste_them_and_those_that_name_no_one_document(folder):
    file = folder / "acts" / "appeal.txt"
    (folder / "two.jsonl").write_text('{"text": "Bees."}\n{"text": "Wax."}\n')
    paths = [file, file.as_uri(), "acts/bees e\u0301.txt", "acts", "two.jsonl", "https://a.example/a.pdf", "-"]
    (sheet := folder / "a.csv").write_text("\n".join(map(str, ["path", *paths])), "utf-8")
    codes = [getattr(item, "code", None) for item in lexrubric.read_all(sheet, columns=Columns(path="path"))]
    assert codes == [None, None, None, "unreadable", "several-documents", "path-not-followed", "missing-file"]

    with zipfile.ZipFile(folder / "a.zip", "w") as archive:
        archive.writestr("a.csv", f"path\n{file}\n")
    assert next(lexrubric.read_all(folder / "a.zip", columns=Columns(path="path"))).code == "path-not-followed"


def test_a_csv_file_keeps_its_separator_and_its_broken_rows(tmp_path):
    rows = ["text;amount;amount", "Honey is labelled.;-5;1,5", '"Not closed;1;2', "Bees;1;2;3"]
    (sheet := tmp_path / "a.csv").write_text("\n".join(rows))
    lexrubric.write(lexrubric.read_all(sheet, columns=Columns(keep=True)), output := tmp_path / "out.csv")
    header, *back = csv.reader(output.read_text("utf-8-sig").splitlines(), delimiter=";")

    assert header[:3] == ["text", "amount", "amount"]
    assert [row[:3] for row in back] == [["Honey is labelled.", "-5", "1,5"], [rows[2], "", ""], ["Bees", "1", "2;3"]]
    assert [row[header.index("code")] for row in back] == ["", "bad-record", "bad-record"]


def test_inputs_with_different_columns(folder):
    sheet = save(folder / "a.xlsx", One=[["text", "a"], ["Bees.", 1]], Two=[["b", "text"], [2, "Wax."]])
    inputs = [sheet, folder / "acts" / "appeal.txt"]
    for name in ("out.xlsx", "out.csv", "out.jsonl"):
        lexrubric.write(lexrubric.read_all(inputs, columns=Columns(keep=True)), folder / name)

    assert {name: rows[1][:1] for name, rows in loaded(folder / "out.xlsx").items()} == {
        "One": ["Bees."],
        "Two": [2],
        "text": [str(inputs[1])],
    }
    rows = list(csv.reader((folder / "out.csv").open(encoding="utf-8-sig", newline="")))
    assert [row[:3] for row in rows] == [["text", "a", "b"], ["Bees.", "1", ""], ["Wax.", "", "2"], ["", "", ""]]
    assert json_lines((folder / "out.jsonl").read_text("utf-8"))[1]["columns"] == {"b": 2, "text": "Wax."}


@pytest.mark.parametrize("name", ["out.xlsx", "out.jsonl"])
def test_a_stopped_round_trip_goes_on_unless_a_named_file_has_changed(folder, name):
    rows = (f"{n},{'gone' if n in (7, 300) else 'acts/appeal.txt'},{n / 2}" for n in range(2, 320))
    (sheet := folder / "a.csv").write_text("\n".join(["id,File,Fee", *rows]))
    whole, output = folder / f"whole-{name}", folder / name

    def run(output, **options):
        return lexrubric.write(lexrubric.read_all(sheet, columns=KEEP, jobs=1), output, **options)

    run(whole)
    with interrupted():
        run(output)
    (folder / "gone").write_text("Found again.")
    with pytest.raises(UsageError, match="the inputs changed"):
        run(output, resume=True)
    (folder / "gone").unlink()
    assert run(output, resume=True) == 2
    assert output.read_bytes() == whole.read_bytes()


def test_neither_the_sheet_nor_a_file_that_it_names_is_overwritten(folder):
    sheet = save(folder / "a.xlsx", Acts=[HEADER, *ROWS])
    for output in (sheet, folder / "acts" / "appeal.txt"):
        before = output.read_bytes()
        with pytest.raises(UsageError, match="among the inputs"):
            lexrubric.write(lexrubric.read_all(folder / "*.xlsx", columns=KEEP), output)
        assert output.read_bytes() == before


def test_a_format_with_no_place_for_columns_is_refused(folder):
    done = run_cli("suggest", "a.csv", "--keep-columns", "-o", "a.ttl", cwd=folder)
    assert (done.returncode, "no place for columns" in done.stderr) == (2, True)
