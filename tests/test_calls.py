"""What a developer types at first, and what comes of it."""

import io
import json

import pytest
from support import ROOT, json_lines, run_cli

import lexrubric
from lexrubric.errors import UsageError

ACT = ROOT / "examples" / "act.txt"


@pytest.mark.parametrize("call", [lexrubric.suggest, lexrubric.catchphrases])
@pytest.mark.parametrize(
    ("given", "remedy"),
    [("examples/act.txt", "read"), ("C:\\Acts\\the GDPR.PDF", "read"), ("celex:32016R0679", "read"), (["a"], "_all")],
)
def test_what_is_no_text_is_not_indexed_as_one(call, given, remedy):
    with pytest.raises(UsageError, match=remedy):
        call(given)


def test_a_path_a_document_and_a_text_give_the_same():
    document = lexrubric.read(ACT)
    assert lexrubric.suggest(ACT) == lexrubric.suggest(document) == lexrubric.suggest(document.text) != []


@pytest.mark.parametrize("given", [b"text", io.BytesIO(b"text"), [["a"]], 7])
def test_inputs_of_the_wrong_type_are_named(given):
    with pytest.raises(UsageError, match="path or a Document"):
        list(lexrubric.suggest_all(given))


def test_a_text_given_as_a_path_gets_the_remedy():
    (failure,) = lexrubric.suggest_all("Rules on the labelling of honey")
    assert "Document(text)" in failure.cause


def test_the_home_folder_is_expanded(monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(ACT.parent))
    assert lexrubric.read("~/act.txt").text == lexrubric.read(ACT).text


def test_documents_can_be_written_and_bare_suggestions_cannot(tmp_path):
    lexrubric.write(lexrubric.read_all(ACT), output := tmp_path / "read.jsonl")
    (line,) = json_lines(output.read_text(encoding="utf-8"))
    assert (line["lang"], line["text"]) == ("en", lexrubric.read(ACT).text)

    with pytest.raises(UsageError, match="not Suggestion"):
        lexrubric.write(lexrubric.suggest(ACT), tmp_path / "concepts.csv")
    with pytest.raises(UsageError, match="wb"):
        lexrubric.write(lexrubric.suggest_all(ACT), io.StringIO())
    assert list(tmp_path.iterdir()) == [output]


def test_a_block_list_is_read_as_excel_saves_it(tmp_path):
    (listed := tmp_path / "blocked.txt").write_text("honey\r\n\r\n 893 \r\n", encoding="utf-16")
    (line,) = json_lines(run_cli("suggest", ACT, "--exclude-file", listed).stdout)
    expected = [concept.id for concept in lexrubric.suggest(ACT, exclude=["honey", 893])]
    assert [concept["id"] for concept in line["concepts"]] == expected
    assert {concept.id for concept in lexrubric.suggest(ACT)} - set(expected) == {"1907", "893"}


def test_a_mistyped_command_gets_a_guess():
    assert "'suggest'?" in run_cli("sugest").stderr


def test_the_shipped_models_say_what_they_were_trained_on():
    concepts, catchphrases = json.loads(run_cli("model").stdout)
    assert concepts["name"] == next(lexrubric.suggest_all(ACT, model="shipped")).model
    assert concepts["training"]["credit"] and catchphrases["training"]["sources"]
