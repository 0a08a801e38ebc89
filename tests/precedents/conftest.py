import pytest
from support import ROOT

from lexrubric.api.precedents import index
from lexrubric.api.reading import read_all


@pytest.fixture(scope="session")
def cases():
    return {case.id: case for case in read_all(ROOT / "examples" / "prior-cases.jsonl")}


@pytest.fixture(scope="session")
def draft():
    return (ROOT / "examples" / "draft-appeal.txt").read_text(encoding="utf-8")


@pytest.fixture
def folder(tmp_path, cases):
    """An index of the example cases, with their editors' catchphrases only."""
    index(cases.values(), tmp_path / "index", text_only=True)
    return tmp_path / "index"
