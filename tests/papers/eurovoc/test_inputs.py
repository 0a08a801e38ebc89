"""The 15 configurations."""

import gzip
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import json_lines, run_cli

from lexrubric.api.eurovoc_paper import encoder_inputs
from lexrubric.document import Document
from lexrubric.errors import UsageError
from lexrubric.papers.eurovoc.analysis import PIPELINES, analyse, load_pipeline, paragraphs
from lexrubric.papers.eurovoc.configurations import CONFIGURATIONS, Configuration
from lexrubric.papers.eurovoc.inputs import Ordering
from lexrubric.papers.eurovoc.scores import fit_statistics, sentence_scores
from lexrubric.papers.eurovoc.vectors import read_vectors

SENTENCES = [
    ["Rules apply.", "Eels swim upstream.", "Eels need rules.", "Ouch."],
    ["Rules bind farms.", "Milk rules apply.", "Farms sell milk milk milk."],
    ["Boats catch eel.", "Rules apply upstream.", "Boats need harbours."],
]
LABELS = [("fish",), ("dairy",), ("fish", "boats")]
ACTS = [
    Document(" ".join(sentences), f"Title {n}", f"a{n}", "en", labels=labels)
    for n, (sentences, labels) in enumerate(zip(SENTENCES, LABELS, strict=True))
]


@pytest.fixture(scope="module")
def nlp(pipeline):
    return load_pipeline("en", pipeline)


@pytest.fixture(scope="module")
def analysis(nlp):
    return analyse([act.text for act in ACTS], nlp)


def lines(configuration, analysis, documents=ACTS, train=(0, 1, 2), seed=0, vectors=None):
    ordering = Ordering.fit(Configuration(configuration), documents, analysis, train, seed, vectors)
    return [given.text().split("\n") for given in ordering.inputs(documents, analysis)]


def content_words(text):
    return [word for word in text.lower().replace("eels", "eel").replace(".", "").split() if word != "ouch"]


def test_content_words_are_base_forms(analysis):
    assert list(analysis.content_words(0)) == list(map(content_words, SENTENCES[0]))


def test_there_are_fifteen():
    assert len(set(CONFIGURATIONS)) == 15


@pytest.mark.parametrize("name", CONFIGURATIONS)
def test_every_sentence_comes_once_and_the_title_first(name, analysis):
    for act, sentences, found in zip(ACTS, SENTENCES, lines(name, analysis), strict=True):
        if not name.endswith("-not"):
            assert found.pop(0) == act.title
        expected = [] if name == "title-only" else [act.text] if name.startswith("basic") else sentences
        assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("rows", ["doc", "lab"])
@pytest.mark.parametrize("pooling", ["max", "mean"])
def test_tfidf_scores_are_scikit_learns(pooling, rows, analysis):
    from sklearn.feature_extraction.text import TfidfVectorizer

    joined = [" ".join(act.text for act in ACTS if label in act.labels) for label in ("fish", "dairy", "boats")]
    vectoriser = TfidfVectorizer(analyzer=content_words)
    highest = vectoriser.fit_transform(joined if rows == "lab" else [act.text for act in ACTS]).toarray().max(axis=0)

    def score(sentence):
        return getattr(np, pooling)([highest[vectoriser.vocabulary_[w]] for w in content_words(sentence)] or [-np.inf])

    order = f"tfidf-{pooling}-{rows}"
    found = sentence_scores(order, analysis, fit_statistics(order, analysis, range(3), LABELS))
    assert found == pytest.approx([score(sentence) for act in SENTENCES for sentence in act])
    assert lines(f"{order}-not", analysis)[1] == sorted(SENTENCES[1], key=score, reverse=True)


@pytest.mark.parametrize("order", ["centroid", "tfidf-max-doc", "tfidf-mean-lab"])
def test_nothing_is_learned_from_held_out_documents(order, nlp, analysis):
    others = [replace(ACTS[0], text="Farms farms. Otters sell.", labels=("dairy",)), *ACTS[1:]]
    one, other = (
        Ordering.fit(Configuration(order), acts, found, [1, 2], 0).to_arrays()
        for acts, found in ((ACTS, analysis), (others, analyse([act.text for act in others], nlp)))
    )
    assert one and all(np.array_equal(one[name], other[name]) for name in one)


def test_the_centroid_puts_the_nearest_first(analysis, tmp_path):
    # In the second act only "milk" and "farms" pass 0.3, so the centroid lies along the first axis.
    (vectors := tmp_path / "words.vec").write_text("4 2\nmilk 1 0\nFarms 1 0\nrules 0 1\nbind 0 1\n", encoding="utf-8")
    assert lines("centroid-not", analysis, vectors=vectors)[1] == SENTENCES[1][::-1]


def test_with_no_word_over_the_threshold_the_weightiest_is_the_centroid(nlp, tmp_path):
    many = [f"w{a}{b}" for a in "abcdefgh" for b in "abcdefgh"]
    act = Document(f"{' '.join(many[1:])}. Eels waa. Eels.", lang="en")  # "eel" has a TF-IDF of 2 / sqrt(68)
    rows = ["eel 1 0", *(f"{word} 0 1" for word in many)]
    (vectors := tmp_path / "words.vec.gz").write_bytes(gzip.compress("\r\n".join(rows).encode()))
    [found] = lines("centroid-not", analyse([act.text], nlp), [act], [0], vectors=vectors)
    assert found[:2] == ["Eels.", "Eels waa."]


def test_a_binary_fasttext_model_is_read(pipeline, tmp_path):
    import fasttext

    (text := tmp_path / "text").write_text("eels swim upstream\n" * 20, encoding="utf-8")
    model = fasttext.train_unsupervised(str(text), dim=4, bucket=100, minCount=1, thread=1, verbose=0)
    model.save_model(str(path := tmp_path / "words.bin"))
    assert np.array_equal(read_vectors(path, ["eel"])[0], model.get_word_vector("eel"))
    for name in ("other.bin", "other.vec"):
        (tmp_path / name).write_bytes(b"eel is not a vector")
        with pytest.raises(UsageError, match="Cannot read word vectors"):
            read_vectors(tmp_path / name, ["eel"])


def test_the_shuffle_depends_on_the_seed_and_not_on_the_corpus(nlp, analysis):
    assert lines("random", analysis) != lines("random", analysis, seed=1)
    assert lines("random", analyse([ACTS[2].text], nlp), ACTS[2:], [0]) == lines("random", analysis)[2:]


@given(st.text("aB1.,( \t\n\r\xa0é", max_size=60), st.none() | st.integers(1, 30))
def test_reordering_loses_and_cuts_no_word(nlp, text, limit):
    found = lines("random-not", analyse([text], nlp, limit=limit), [Document(text)], [0])
    assert sorted(" ".join(found[0]).split()) == sorted(text.split())


def test_a_wrapped_line_ends_no_paragraph():
    assert [text for _, text in paragraphs("Article 1\r\nEels shall be\r\ncounted.\r\n\r\n(a) here")] == [
        "Article 1",
        "Eels shall be\r\ncounted.",
        "(a) here",
    ]


def test_a_cached_paragraph_is_not_analysed_again(pipeline, tmp_path, monkeypatch):
    nlp, seen = load_pipeline("en", pipeline), []
    monkeypatch.setattr(nlp, "pipe", lambda texts, **_: (seen.append(text) or nlp(text) for text in texts))
    first = analyse(["Rules apply.\nEels swim.", "Rules apply."], nlp, cache=tmp_path / "cache")
    again = analyse(["Rules apply.\nEels swim.", "Rules apply.\nBoats sail."], nlp, cache=tmp_path / "cache")
    assert sorted(seen) == ["Boats sail.", "Eels swim.", "Rules apply."]
    assert list(first.content_words(0)) == list(again.content_words(0))


def test_statistics_can_come_from_another_corpus(pipeline):
    new = Document("Otters play. Rules apply. Milk sours.", id="new", lang="en")
    [(_, text)] = encoder_inputs(new, "tfidf-max-doc-not", train=ACTS, pipeline=pipeline)
    assert text == "Milk sours.\nRules apply.\nOtters play."


def test_the_command_shows_every_record(corpus):
    done = run_cli("experiment", "input", corpus, "--configuration", "basic", "--format", "jsonl")
    records = json_lines(corpus.read_text(encoding="utf-8"))
    assert json_lines(done.stdout) == [{"id": r["id"], "text": f"{r['title']}\n{r['text']}"} for r in records]


def test_an_unknown_configuration(corpus):
    done = run_cli("experiment", "input", corpus, "--configuration", "centriod")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "Did you mean centroid?" in done.stderr


@pytest.mark.parametrize("name", ["xx_absent_sm", "json"])
def test_a_missing_pipeline_names_its_install_command(pipeline, name):
    with pytest.raises(UsageError, match=f"spacy download {name}"):
        load_pipeline("en", name)


@pytest.mark.parametrize(
    ("lang", "text", "word"),
    [
        ("en", "The vessels shall return to port. The master shall keep a log.", "vessel"),
        ("it", "Le navi devono rientrare in porto. Il comandante tiene un registro.", "nave"),
        ("es", "Los buques deben volver al puerto. El capitán lleva un registro.", "buque"),
        ("fr", "Les navires doivent rentrer au port. Le capitaine tient un registre.", "navire"),
    ],
)
def test_the_real_pipelines(lang, text, word):
    pytest.importorskip(PIPELINES[lang], reason=f"spaCy's {PIPELINES[lang]} is not installed")
    first, _ = analyse([text], load_pipeline(lang)).content_words(0)
    assert first[0] == word
