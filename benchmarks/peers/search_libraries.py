"""bm25s and tantivy on lexrubric's kind of terms: content words, and pairs of neighbouring ones.

search_libraries.py LIBRARY index STOP_WORDS CORPUS FOLDER
search_libraries.py LIBRARY search STOP_WORDS QUERIES FOLDER OUTPUT WINDOW

A search scores each window of WINDOW words (0 for the whole text), standardises per window and sums a case's best
three. The seconds for each query go into OUTPUT with its matches.
"""

import json
import re
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

library, action, stop_words, corpus, folder, *rest = sys.argv[1:]
STOP_WORDS = frozenset(stop_words.split())
WORD = re.compile(r"\w+")


def terms(words):
    content = [word for word in words if word not in STOP_WORDS]
    return content + list(map("_".join, pairwise(content)))


def index_bm25s(documents):
    import bm25s

    engine = bm25s.BM25()
    engine.index(list(documents), show_progress=False)
    engine.save(folder, show_progress=False)


def index_tantivy(documents):
    import tantivy

    schema = tantivy.SchemaBuilder()
    schema.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    schema.add_unsigned_field("position", fast=True)
    writer = tantivy.Index(schema.build(), folder, reuse=False).writer(heap_size=500_000_000)
    for position, document in enumerate(documents):
        entry = tantivy.Document(terms=" ".join(document))
        entry.add_unsigned("position", position)
        writer.add_document(entry)
    writer.commit()
    writer.wait_merging_threads()


def open_bm25s(count):
    import bm25s

    engine = bm25s.BM25.load(folder)
    return lambda query: engine.get_scores_from_ids(engine.get_tokens_ids(query))


def open_tantivy(count):
    import tantivy

    index = tantivy.Index.open(folder)
    searcher, schema = index.searcher(), index.schema

    def score(query):
        clauses = [(tantivy.Occur.Should, tantivy.Query.term_query(schema, "terms", term, "freq")) for term in query]
        values, addresses = zip(*searcher.search(tantivy.Query.boolean_query(clauses), count).hits, strict=True)
        scores = np.zeros(count)
        scores[searcher.fast_field_values("position", list(addresses))] = values
        return scores

    return score


def search(records, output, window):
    ids = json.loads(Path(folder, "ids.json").read_text())
    score = {"bm25s": open_bm25s, "tantivy": open_tantivy}[library](len(ids))
    for record in records:
        started = time.perf_counter()
        words = WORD.findall(record["text"].lower())
        size = window or len(words)
        starts = range(0, max(1, len(words) - size // 2) if window else 1, size // 2)
        scores = np.array([score(list(set(terms(words[start : start + size])))) for start in starts])
        scores = (scores - scores.mean(1, keepdims=True)) / (scores.std(1, keepdims=True) + 1e-9)
        best = np.argsort(-np.sort(scores, 0)[-3:].sum(0))[:100]
        matches = [{"id": ids[position]} for position in best]
        print(
            json.dumps({"id": record["id"], "matches": matches, "seconds": time.perf_counter() - started}), file=output
        )


with Path(corpus).open(encoding="utf-8") as lines:
    records = list(map(json.loads, lines))
if action == "index":
    Path(folder).mkdir(exist_ok=True)
    build = {"bm25s": index_bm25s, "tantivy": index_tantivy}[library]
    build(terms(WORD.findall(record["text"].lower())) for record in records)
    Path(folder, "ids.json").write_text(json.dumps([record["id"] for record in records]))
else:
    with Path(rest[0]).open("w", encoding="utf-8") as output:
        search(records, output, int(rest[1]))
