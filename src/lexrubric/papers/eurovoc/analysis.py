"""spaCy's one pass over a corpus: the sentences of each text, and the content words of each sentence.

Laws repeat a third of their paragraphs word for word, so the unit of work, and of the cache, is the paragraph.
"""

import re
import sqlite3
from array import array
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import xxhash
from scipy import sparse

from lexrubric.errors import UsageError, needs_extra
from lexrubric.messages import track
from lexrubric.papers.failures import one_line
from lexrubric.parallel import slices

PIPELINES = {"en": "en_core_web_sm", "es": "es_core_news_md", "fr": "fr_core_news_md", "it": "it_core_news_md"}
CACHE_VERSION = 1

_CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "ADV"))
_NUMERIC_ENTITIES = frozenset(("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"))
_LONGEST = 50_000  # characters in a paragraph: spaCy needs a gigabyte for 100,000
_LINE = re.compile(rf"\S(?:[^\r\n]{{0,{_LONGEST}}}\S(?!\S)|\S{{0,{_LONGEST}}})")
_BATCH = 50  # texts between two commits of the cache

Sentence = tuple[int, int, list[str]]  # start and end in the paragraph, content words


@dataclass(frozen=True)
class Analysis:
    """The sentences of a corpus, text after text."""

    first: np.ndarray  # text i has the sentences first[i]:first[i + 1]
    spans: np.ndarray  # a row a sentence: start and end in its text
    words: sparse.csr_array  # a row a sentence: one entry for each content word, in the sentence's order
    vocabulary: list[str]

    def content_words(self, text: int) -> Iterator[list[str]]:
        """Those of each sentence of one text."""
        for start, end in pairwise(self.words.indptr[self.first[text] : self.first[text + 1] + 1].tolist()):
            yield [self.vocabulary[word] for word in self.words.indices[start:end].tolist()]

    def word_counts(self) -> sparse.csr_array:
        """A row a text: how often it has each content word."""
        # A copy, because summing the duplicates sorts in place.
        shape = (len(self.first) - 1, len(self.vocabulary))
        counts = sparse.csr_array((self.words.data, self.words.indices, self.words.indptr[self.first]), shape).copy()
        counts.sum_duplicates()
        return counts


def load_pipeline(lang: str, name: str | None = None) -> Any:
    """A spaCy pipeline by package name or folder; without one, the language's default."""
    with needs_extra("papers"):
        import spacy

    if not (name := name or PIPELINES.get(lang)):
        raise UsageError(
            f"No spaCy pipeline is the default for {lang!r}.",
            "Name an installed one with --pipeline.",
            code="missing-pipeline",
        )
    # A stored model names its pipeline, and spaCy would import any package of that name.
    if name not in spacy.util.get_installed_models() and not (Path(name) / "config.cfg").is_file():
        raise UsageError(
            f"The spaCy pipeline {name} is not installed. Run: python -m spacy download {name} "
            f"(or: conda install -c conda-forge spacy-model-{name})",
            code="missing-pipeline",
        )
    try:
        pipeline = spacy.load(name)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"The spaCy pipeline {name} does not load ({one_line(error)}). Install it again.", code="damaged"
        ) from error
    # The parser would serve only to split sentences, which the sentence recogniser does ten times as fast.
    if "senter" in pipeline.disabled and "parser" in pipeline.pipe_names:
        pipeline.disable_pipe("parser")
        pipeline.enable_pipe("senter")
    if not {"parser", "senter", "sentencizer"} & set(pipeline.pipe_names):
        pipeline.add_pipe("sentencizer")
    return pipeline


def pipeline_name(pipeline: Any) -> str:
    return "{lang}_{name} {version}".format(**pipeline.meta)


def analyse(texts: Sequence[str], pipeline: Any, *, cache: Path | None = None, limit: int | None = None) -> Analysis:
    """Analyse each text, or with `limit` the paragraphs that start within that many characters.

    `cache` is an SQLite file that keeps the work, even if it is interrupted, for later calls.
    """
    first, ends, spans, words = [0], array("q", [0]), array("q"), array("i")
    vocabulary: dict[str, int] = {}
    try:
        with closing(sqlite3.connect(cache or "", timeout=60)) as known:
            known.execute("CREATE TABLE IF NOT EXISTS paragraphs (key BLOB PRIMARY KEY, sentences BLOB)")
            for batch in track(slices(len(texts), _BATCH), "Analysing", -(-len(texts) // _BATCH)):
                split = [list(paragraphs(text, limit)) for text in texts[batch]]
                found = _sentences({paragraph for text in split for _, paragraph in text}, pipeline, known)
                for text in split:
                    for offset, paragraph in text:
                        for start, end, content in found[paragraph]:
                            spans.extend((offset + start, offset + end))
                            words.extend(vocabulary.setdefault(word, len(vocabulary)) for word in content)
                            ends.append(len(words))
                    first.append(len(ends) - 1)
    except sqlite3.Error as error:
        raise UsageError(
            f"Cannot use {cache} as the analysis cache: {error}. Give another file.", code="unwritable"
        ) from error
    matrix = sparse.csr_array((np.ones(len(words), np.float32), words, ends), (len(ends) - 1, len(vocabulary)))
    return Analysis(np.array(first), np.array(spans).reshape(-1, 2), matrix, list(vocabulary))


def paragraphs(text: str, limit: int | None = None) -> Iterator[tuple[int, str]]:
    """Each paragraph and its offset. A line break inside a sentence, as in wrapped text, ends none."""
    start = end = 0
    for line in _LINE.finditer(text):
        wrapped = end and line[0][0].islower() and text[end - 1] not in ".,;:" and line.end() - start < _LONGEST
        if not wrapped:
            if end:
                yield start, text[start:end]
            start = line.start()
            if limit is not None and start >= limit:
                return
        end = line.end()
    if end:
        yield start, text[start:end]


def _sentences(wanted: set[str], pipeline: Any, known: sqlite3.Connection) -> dict[str, list[Sentence]]:
    prefix = f"{CACHE_VERSION} {pipeline_name(pipeline)} {pipeline.pipe_names}\n"
    keys = {paragraph: xxhash.xxh3_128_digest((prefix + paragraph).encode()) for paragraph in sorted(wanted)}
    found: dict[str, list[Sentence]] = {}
    for paragraph, key in keys.items():
        if not any(map(str.isalpha, paragraph)):  # a table's figures
            found[paragraph] = [(0, len(paragraph), [])]
        elif row := known.execute("SELECT sentences FROM paragraphs WHERE key = ?", (key,)).fetchone():
            found[paragraph] = orjson.loads(row[0])
    new = [paragraph for paragraph in keys if paragraph not in found]
    # One space for each white-space character keeps the offsets, and spaCy takes only a space for a gap.
    for paragraph, parsed in zip(new, pipeline.pipe((re.sub(r"\s", " ", p) for p in new), batch_size=64), strict=True):
        found[paragraph] = _split(parsed, paragraph)
    with known:
        known.executemany("REPLACE INTO paragraphs VALUES (?, ?)", ((keys[p], orjson.dumps(found[p])) for p in new))
    return found


def _split(parsed: Any, paragraph: str) -> list[Sentence]:
    starts = [0]
    for token in parsed[1:]:
        # Only after a gap, so that "2016/679" is never cut in two; and a number such as "(3)" stays with its text.
        begins = token.is_sent_start and not token.is_space and paragraph[token.idx - 1].isspace()
        if begins and any(map(str.isalpha, paragraph[parsed[starts[-1]].idx : token.idx])):
            starts.append(token.i)
    sentences = []
    for start, end in pairwise([*starts, len(parsed)]):
        span = parsed[start:end]
        content = [(token.lemma_ or token.text).lower() for token in span if _is_content(token)]
        sentences.append((span.start_char, span.start_char + len(span.text.rstrip()), content))
    return sentences


def _is_content(token: Any) -> bool:
    named = token.ent_type_ and token.ent_type_ not in _NUMERIC_ENTITIES
    # Like scikit-learn's vectoriser, which the paper uses, this leaves out single characters.
    is_word = len(token) > 1 and any(map(str.isalpha, token.text))
    return bool((named or token.pos_ in _CONTENT) and is_word and not token.is_stop)
