"""lexrubric among data frames and notebooks."""

import json

import pandas as pd
import pytest
from batch.batches import TEXTS
from support import ROOT, run_cli
from writers.parsers import graph, page

import lexrubric
from lexrubric import Document, Failure
from lexrubric.api.writing import to_frame
from lexrubric.errors import UsageError
from lexrubric.readers import Columns


@pytest.fixture
def frame():
    return pd.DataFrame(
        {
            "id": [7, 8, None],
            "title": ["Honey", float("nan"), None],
            "text": [*TEXTS, pd.NA],
            "date": pd.to_datetime(["2031-03-04", None, None]),
            "labels": [[1907], [], None],
        },
        index=[10, 20, 30],
    )


@pytest.fixture(scope="module")
def result():
    return next(lexrubric.suggest_all(ROOT / "examples" / "act.txt"))


def test_frames_and_records_are_inputs(frame, tmp_path):
    frame.to_parquet(tmp_path / "a.parquet")
    rows = [row for _, row in frame.iterrows()]
    for given in (frame, frame.convert_dtypes(), frame.to_dict("records"), frame.itertuples(), rows, tmp_path):
        first, second, empty = lexrubric.read_all(given)
        assert (first.id, first.title, first.date, first.labels) == ("7", "Honey", "2031-03-04", ("1907",))
        assert (second.id, second.text, empty.code) == ("8", TEXTS[1], "empty")
    assert lexrubric.suggest(frame.iloc[0]) == lexrubric.suggest(
        {"title": "Honey", "text": TEXTS[0], "date": "2031-03-04"}
    )


def test_a_column_holds_texts_or_paths():
    for column in (pd.Series(TEXTS, ["a", "b"], name="Text"), pd.Series(TEXTS, [10, 20], name="wording")):
        expected = list(zip(map(str, column.index), TEXTS, strict=True))
        assert [(document.id, document.text) for document in lexrubric.read_all(column)] == expected
    (document,) = lexrubric.read_all(pd.Series([str(ROOT / "examples" / "act.txt")], name="File"))
    assert document.title == "Regulation on the sale and labelling of honey"


def test_an_audit_shows_in_a_notebook_and_a_report_becomes_a_dict():
    record = {"text": TEXTS[0], "labels": ["4514"]}
    assert "Doubtful" in lexrubric.audit(record)._repr_html_()
    assert json.loads(json.dumps(lexrubric.evaluate([record]).to_dict()))["measures"]["p@1"] == 0


def test_a_frame_s_index_is_the_id_of_rows_that_have_none(frame):
    renamed = frame.drop(columns="id").rename(columns={"text": "wording"})
    assert [item.id for item in lexrubric.read_all(renamed, columns=Columns(text="wording"))] == ["10", "20", "30"]


def test_a_document_takes_a_frame_s_values(frame, tmp_path):
    documents = [Document(row.text, row.title, row.id, date=row.date) for row in frame.itertuples()]
    assert [(d.id, d.title, d.date) for d in documents] == [
        ("7", "Honey", "2031-03-04"),
        ("8", "", None),
        ("", "", None),
    ]

    lexrubric.write(lexrubric.suggest_all(documents[:2]), tmp_path / "a.ttl")
    assert "urn:lexrubric:document:8" in map(str, graph((tmp_path / "a.ttl").read_bytes()).subjects())
    with pytest.raises(UsageError, match="text is a string, not list"):
        Document(TEXTS)


def test_a_frame_has_the_rows_of_the_csv_and_parquet_files(frame, tmp_path):
    results = list(lexrubric.suggest_all(frame, limit=2))
    found = to_frame(results)
    for name in ("a.csv", "a.parquet"):
        lexrubric.write(results, tmp_path / name)

    for other in (pd.read_csv(tmp_path / "a.csv"), pd.read_parquet(tmp_path / "a.parquet")):
        assert list(other.columns) == list(found.columns)
        assert other["score"].equals(found["score"])
    assert found["rank"].tolist() == [1, 2, 1, 2, pd.NA]
    assert found["code"].iloc[-1] == "empty"
    assert to_frame(results[0].concepts)["id"].tolist() == found["concept_id"][:2].tolist()
    assert to_frame([]).empty


def test_a_frame_comes_back_with_its_own_columns(frame, tmp_path):
    results = list(lexrubric.suggest_all(lexrubric.read_all(frame, columns=Columns(keep=True))))
    lexrubric.write(results, tmp_path / "a.parquet")
    for back in (to_frame(results), pd.read_parquet(tmp_path / "a.parquet")):
        assert list(back.columns[:6]) == [*frame.columns, "concept_ids"]
        assert (len(back), back["id"][0], back["date"][0]) == (3, 7, frame["date"][10])


def test_parquet_through_the_command(frame, tmp_path):
    frame[:2].to_parquet(tmp_path / "a.parquet")
    assert run_cli("read", "a.parquet", "-o", "b.parquet", cwd=tmp_path).returncode == 0
    assert pd.read_parquet(tmp_path / "b.parquet")["text"].tolist() == TEXTS

    (tmp_path / "cut.parquet").write_bytes((tmp_path / "a.parquet").read_bytes()[:200])
    assert next(lexrubric.read_all(tmp_path / "cut.parquet")).code == "damaged"


def test_to_dict_is_the_json_record(result, tmp_path):
    lexrubric.write(result, tmp_path / "a.jsonl")
    assert result.to_dict() == json.loads((tmp_path / "a.jsonl").read_bytes())
    assert result.concepts[0].to_dict() == result.to_dict()["concepts"][0]
    assert Failure("a", "a.pdf", "a scan", "scan").to_dict()["code"] == "scan"


def test_a_result_prints_briefly(result):
    assert len(repr(result)) < 600
    assert len(repr(Document("Bees. " * 10_000))) < 100
    assert result.concepts[0].label in repr(result)


def test_a_notebook_highlights_the_evidence_and_runs_no_markup(result):
    hostile = lexrubric.Result(Document("<script>a</script>", "<img src=x>"))
    shown = page(f"<!DOCTYPE html><title>a</title>{result._repr_html_()}{hostile._repr_html_()}")

    assert len(shown.xpath("//tr")) == len(result.concepts)
    assert "honey" in " ".join(shown.xpath("//mark/text()"))
    assert not shown.xpath("//script | //img")


def test_a_misspelt_keyword_gets_a_guess():
    with pytest.raises(TypeError, match=r"^There is no option 'treshold'\. Did you mean 'threshold'\?$"):
        lexrubric.suggest("Honey.", treshold=0.5)


def test_the_name_of_any_file_that_exists_is_not_indexed_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("file.xyz", "honey"):
        (tmp_path / name).write_text(TEXTS[0], "utf-8")
    with pytest.raises(UsageError, match="looks like a file's name"):
        lexrubric.suggest("file.xyz")
    assert lexrubric.suggest("honey", lang="en") == lexrubric.suggest(Document("honey"), lang="en")
