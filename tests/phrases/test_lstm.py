"""The LSTM paper's method, step by step and as a whole."""

import gzip
import re
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from lexrubric import catchphrases
from lexrubric.api.catchphrase_paper import compare_catchphrase_methods
from lexrubric.cli.main import main
from lexrubric.errors import UsageError
from lexrubric.papers.lstm.cleaning import Dictionary
from lexrubric.papers.lstm.ngrams import candidates, neighbours, phrase_vectors, word_weights
from lexrubric.papers.lstm.vectors import read_vectors, train_vectors

WORDS = Dictionary(["a", "breach", "contract", "gross", "of", "the", "was"])


@pytest.fixture
def papers_extra():
    for package in ("torch", "sklearn", "symspellpy"):
        pytest.importorskip(package)


def word2vec(vectors, *, binary=True, line_ends=b"\n"):
    def values(vector):
        return np.array(vector, "<f4").tobytes() if binary else " ".join(map(str, vector)).encode()

    header = f"{len(vectors)} {len(next(iter(vectors.values())))}\n".encode()
    return header + b"".join(word.encode() + b" " + values(vector) + line_ends for word, vector in vectors.items())


def test_cleaning_keeps_dictionary_words_and_their_places():
    text = "The BREACH (no. 12) of Zxqv's contract!"
    words, spans = WORDS.clean(text)

    assert WORDS.spell(words) == "the breach of contract"
    assert [text[start:end] for start, end in spans] == ["The", "BREACH", "of", "contract"]


def test_candidates_are_up_to_four_words_with_no_stop_word_at_an_end():
    words = WORDS.clean("gross breach of the contract was").words
    stop = np.isin(WORDS.words, ["of", "the", "was"])

    found = [WORDS.spell(phrase) for phrase in candidates(words, stop).phrases(words)]
    assert found == ["gross", "gross breach", "breach", "breach of the contract", "contract"]


def test_the_stop_list_grows_by_the_neighbours_of_a_catchphrase():
    words, gold = WORDS.clean("a gross breach of contract was").words, WORDS.clean("breach of contract").words

    assert WORDS.spell(sorted(neighbours(words, {tuple(gold)}))) == "gross was"


def test_a_candidate_s_vector_is_the_tfidf_weighted_mean_of_those_its_words_have():
    words = WORDS.clean("gross breach contract breach").words
    idf = np.where(np.array(WORDS.words) == "gross", 6, 1)
    grams = candidates(words, np.zeros(len(WORDS.words), bool))
    table = np.array([[0, 0], [1, 0], [0, 1]], np.float32)

    vectors = phrase_vectors(grams, np.array([1, 2, 0, 2]), word_weights(words, idf), table)
    assert vectors[:3].tolist() == [[1, 0], [0.75, 0.25], [0.75, 0.25]]


@pytest.mark.parametrize(
    ("name", "layout"),
    [("a.bin", {}), ("a.bin.gz", {"line_ends": b""}), ("a.vec", {"binary": False, "line_ends": b" \r\n"})],
)
def test_word2vec_files_are_read_in_each_layout(tmp_path, name, layout):
    data = word2vec({"</s>": [1, 2, 3], "breach": [0.5, -1, 2], "Café_Noir": [0, 0, 1], "of": [3, 2, 1]}, **layout)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)

    found = read_vectors(tmp_path / name, WORDS)
    assert {word: vector.tolist() for word, vector in found.items()} == {"breach": [0.5, -1, 2], "of": [3, 2, 1]}


@pytest.mark.parametrize("data", [b"", b"not vectors\n", word2vec({"of": [1, 2]})[:-3], word2vec({"zebra": [1, 2]})])
def test_a_bad_vector_file_is_named(tmp_path, data):
    (tmp_path / "bad.bin").write_bytes(data)

    with pytest.raises(UsageError, match=r"bad\.bin"):
        read_vectors(tmp_path / "bad.bin", WORDS)


def test_missing_gensim_gets_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)

    with pytest.raises(UsageError, match="pip install gensim"):
        train_vectors(["breach of contract"], WORDS, seed=0)


def test_vectors_can_be_trained_where_gensim_is_installed():
    pytest.importorskip("gensim")

    vectors = train_vectors(["a gross breach of contract by Zxqv"] * 9, WORDS, seed=0)
    assert {word: len(vector) for word, vector in vectors.items()} == dict.fromkeys(WORDS.words[:5], 300)


@pytest.fixture
def vector_file(judgments, tmp_path):
    vocabulary = sorted({word for judgment in judgments for word in re.findall("[a-z]+", judgment.text)})
    values = np.random.default_rng(0).normal(size=(len(vocabulary), 24))
    (tmp_path / "vectors.bin").write_bytes(word2vec(dict(zip(vocabulary, values, strict=True))))
    return tmp_path / "vectors.bin"


@pytest.mark.usefixtures("papers_extra")
def test_the_lstm_learns_and_then_works_like_any_model(judgments, vector_file, tmp_path):
    def compare(epochs):
        return compare_catchphrase_methods(
            judgments[:15], judgments[30:], vectors=vector_file, epochs=epochs, output=tmp_path / "lstm"
        )

    assert compare(1).lstm.measures["map"] < 0.4 < compare(120).lstm.measures["map"]
    found = catchphrases(judgments[30], model=tmp_path / "lstm", limit=3)
    assert {one.phrase for one in found} & set(judgments[30].catchphrases)
    assert all(judgments[30].text[p.start : p.end] == p.text for one in found for p in one.evidence)
    assert catchphrases("", model=tmp_path / "lstm") == []


@pytest.mark.usefixtures("papers_extra")
def test_the_command_prints_both_methods_beside_the_paper(judgments, corpus_file, vector_file):
    arguments = ["experiment", "catchphrases", str(corpus_file(judgments[:8])), str(corpus_file(judgments[30:]))]
    done = CliRunner().invoke(main, [*arguments, "--vectors", str(vector_file), "--epochs", "1"])

    assert done.exit_code == 0
    assert re.search(r"published.* 0\.093 +0\.099\nLSTM( +\d\.\d{3}){3}\ndefault engine( +\d\.\d{3}){3}", done.stdout)
    assert CliRunner().invoke(main, arguments).exit_code == 2
