"""Models that the first release saved, with inputs and the results that it gave. The file is never made again."""

import zipfile
from pathlib import Path
from unittest.mock import ANY

import pytest
from support import json_lines, run_cli


@pytest.mark.parametrize(
    ("task", "call"),
    [
        ("concepts", ["suggest", "acts.jsonl", "--limit", 3, "--threshold", 0]),  # an adapted model, of two stages
        ("catchphrases", ["catchphrases", "judgments.jsonl", "--limit", 4]),  # one that borrows phrases
    ],
)
def test_a_model_of_the_first_format_gives_the_same_results(tmp_path, task, call):
    with zipfile.ZipFile(Path(__file__).with_name("version-1.zip")) as archive:
        archive.extractall(tmp_path)
    then = json_lines((tmp_path / f"{task}.jsonl").read_text(encoding="utf-8"))
    now = json_lines(run_cli(*call, "--model", task, cwd=tmp_path).stdout)

    assert then and len(now) == len(then)
    for new, old in zip(now, then, strict=True):
        # Passages are chosen by today's code, and are no part of what a model stores.
        expected = [found | {"score": pytest.approx(found["score"], abs=1e-3), "evidence": ANY} for found in old[task]]
        assert new[task] == expected
