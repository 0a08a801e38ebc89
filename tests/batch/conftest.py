import pytest
from batch.batches import records
from support import ROOT, write_corpus

from lexrubric.api.precedents import index


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "acts.jsonl", records(400))


@pytest.fixture
def cases(tmp_path):
    index(ROOT / "examples" / "prior-cases.jsonl", tmp_path / "cases", text_only=True)
    return tmp_path / "cases"
