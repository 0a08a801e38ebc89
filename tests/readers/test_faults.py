"""Each file in fixtures/faults stands for a kind of fault. Its line in `cases.jsonl` says what is right."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from support import json_lines

from lexrubric.cli.read import read

FOLDER = Path(__file__).parent / "fixtures" / "faults"
CASES = json_lines((FOLDER / "cases.jsonl").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_fault_is_mended(case, caplog):
    expected = case["expected"]
    done = CliRunner().invoke(read, [str(FOLDER / case["file"]), *case.get("options", []), "--format", "jsonl"])
    records = json_lines(done.stdout)

    if word := expected.get("or_refused_or_noted"):  # these pages are hardly legible even as pictures
        assert word in (" ".join(records[0]["notes"]) if records else caplog.text)
        return
    assert done.exit_code == 0, caplog.text
    text, title = (" ".join(records[0].get(field, "").split()) for field in ("text", "title"))
    assert [phrase for phrase in expected.get("text_has", []) if phrase not in text] == []
    assert [phrase for phrase in expected.get("text_lacks", []) if phrase in text] == []
    assert [phrase for phrase in expected.get("title_has", []) if phrase not in title] == []
    found = {**records[0], "title": title, "documents": len(records), "ids": [record["id"] for record in records]}
    for field in {"title", "date", "lang", "documents", "ids"} & set(expected):
        assert found.get(field) == expected[field]
    if "date_in" in expected:
        assert found.get("date") in expected["date_in"]
