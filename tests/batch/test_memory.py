import tracemalloc

from support import write_corpus

import lexrubric
from lexrubric.batch import ids


def test_memory_does_not_grow_with_the_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(ids, "_IN_MEMORY", 100)

    def peak(count):
        corpus = write_corpus(tmp_path / "a.jsonl", ({"id": n, "lang": "en", "text": "Bees."} for n in range(count)))
        tracemalloc.start()
        try:
            lexrubric.write(lexrubric.read_all(corpus), tmp_path / "out.jsonl")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(200)  # imports
    assert peak(8_000) < peak(4_000) + 50_000  # both fill every buffer; 4,000 more hashes take 250,000 in a set
