"""What the shipped model gives for a judgment."""

import itertools
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, json_lines, run_cli

from lexrubric import Document, Failure, catchphrases, catchphrases_all
from lexrubric.errors import InputError, UsageError
from lexrubric.models import SHIPPED, load
from lexrubric.text.analyzer import Analyzer

FRENCH = (
    "La cour rejette le pourvoi formé contre l'arrêt qui a prononcé la résiliation du bail commercial, "
    "dès lors que le preneur n'a pas payé les loyers dans le délai fixé par le commandement. "
) * 3


def phrases(text, **options):
    return [found.phrase for found in catchphrases(text, **options)]


def words(phrase):
    return Analyzer.current().tokenize([phrase], "en").words.tolist()


def test_the_list_names_the_issues_and_points_to_them(lease):
    found = catchphrases(lease)

    assert len(found) == 10
    assert {"arrears of rent", "relief against forfeiture", "mesne profits"} <= {one.phrase for one in found}
    assert [one.score for one in found] == sorted((one.score for one in found), reverse=True)
    assert all(0 < one.score <= 1 and one.quoted == bool(one.evidence) for one in found)
    assert (found[0].phrase, found[0].quoted) == ("landlord and tenant", False)
    (arrears,) = (one for one in found if one.phrase == "arrears of rent")
    assert len(arrears.evidence) == lease.count("arrears of rent")
    assert all(lease[place.start : place.end] == place.text == "arrears of rent" for place in arrears.evidence)


def test_a_shorter_list_is_the_start_of_the_usual_one(lease):
    assert phrases(lease, limit=4) == phrases(lease)[:4]


def test_editing_removes_names_boilerplate_and_repetition(lease):
    edited, raw = phrases(lease, limit=25), phrases(lease, raw=True, limit=400)

    for unwanted in ("Harbourgate", "Larkfield", "appellant", "trial judge"):
        assert any(unwanted in phrase for phrase in raw)
        assert not any(unwanted in phrase for phrase in edited)
    assert {"rent", "arrears of rent", "acceptance of rent"} <= set(raw)
    assert not any(set(words(one)) <= set(words(other)) for one, other in itertools.permutations(edited, 2))


def test_variants_of_case_number_and_spacing_are_one_phrase(lease):
    text = lease + "\n\n11. Service Charges were claimed. The service\ncharge was disputed, like all service  charges."
    (found,) = (one for one in catchphrases(text, limit=40) if "service" in one.phrase.lower())

    assert [place.text for place in found.evidence] == ["Service Charges", "service\ncharge", "service  charges"]
    assert found.phrase in ("service charge", "service charges")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("rent", "re\N{SOFT HYPHEN}nt").replace(" of ", "\N{NO-BREAK SPACE}of "),
        lambda text: "\N{SCROLL} " + unicodedata.normalize("NFD", text),
    ],
)
def test_how_a_text_was_saved_changes_nothing(lease, resave):
    assert phrases(resave(lease)) == phrases(lease)


def test_the_act_at_issue_is_cited_in_full(lease):
    text = (
        f"{lease}\n\n11. Directive 93/13/EEC of 5 April 1993 does not apply. "
        + "Nor does Directive 93/13 help the tenant. " * 4
    )

    assert [phrase for phrase in phrases(text) if "93/13" in phrase] == ["Directive 93/13/EEC"]


@pytest.mark.parametrize("raw", [False, True])
def test_stop_phrases_match_whole_words_in_any_case_and_number(lease, raw):
    found = phrases(lease, stop_phrases=["Mesne  PROFIT", "rents", "", "forfeit"], raw=raw)

    assert len(found) == (100 if raw else 10)
    assert not any("mesne profit" in phrase or "rent" in phrase.split() for phrase in found)
    assert any("forfeiture" in phrase for phrase in found)


@pytest.mark.parametrize("text", ["", " \n", "Appeal dismissed with costs.", "1 2 3 - " * 50, "of the and " * 50])
def test_a_text_with_nothing_to_index_gets_an_empty_list(text):
    assert catchphrases(text, lang="en") == catchphrases(text, lang="en", raw=True) == []


def test_a_language_that_the_model_lacks_is_refused_by_name_and_the_batch_goes_on(lease, model_folder):
    with pytest.raises(InputError, match="French"):
        catchphrases(FRENCH, model=model_folder)
    refused, done = catchphrases_all([Document(FRENCH, id="a"), Document(lease, id="b")], model=model_folder)

    assert isinstance(refused, Failure) and done.catchphrases
    with pytest.raises(UsageError, match="only en"):
        catchphrases(lease, lang="fr", model=model_folder)


def test_a_judgment_gets_the_same_list_alone_and_in_a_batch(lease, judgments):
    documents = [judgments[0], Document(""), Document(lease), Document(FRENCH), judgments[1]]

    together = [list(result.catchphrases) for result in catchphrases_all(documents, raw=True, jobs=2)]
    assert together == [catchphrases(document, raw=True) for document in documents]


def test_the_end_of_a_long_judgment_is_read(lease):
    text = lease * 60 + "\n\nThe tenant now pleads promissory estoppel. We reject the promissory estoppel." * 40
    (found,) = (one for one in catchphrases(text, limit=40) if one.phrase == "promissory estoppel")

    assert found.evidence[0].start > len(lease) * 60


PIECES = [
    "rent",
    "Rents",
    "of",
    "the",
    "breach",
    "Act",
    "3",
    "(a)",
    "(",
    ")",
    "‘",
    "’",
    "93/13",
    "-",
    ".",
    "\n",
    "İ",
    "𝔞",
]


@given(st.lists(st.sampled_from(PIECES), min_size=40, max_size=150), st.booleans())
def test_any_text_gets_phrases_that_it_really_holds(pieces, raw):
    text = " ".join(pieces).replace("( ", "(").replace(" - ", "-")
    for found in catchphrases(text, lang="en", raw=raw):
        assert found.quoted == bool(found.evidence) and 0 <= found.score <= 1
        for place in found.evidence:
            assert text[place.start : place.end] == place.text
            assert words(place.text) == words(found.phrase)


def test_the_shipped_model_is_small_and_holds_no_text_but_its_glossaries():
    files = [file for file in (SHIPPED / "catchphrases").rglob("*") if file.is_file()]
    stored = load(SHIPPED / "catchphrases")

    assert sum(file.stat().st_size for file in files) <= 11_000_000
    assert all(np.issubdtype(array.dtype, np.number) or array.dtype == bool for array in stored.arrays.values())
    assert not any("spellings" in name for name in stored.arrays)
    assert not any(b"preliminary" in file.read_bytes().lower() for file in files if "glossary" not in file.name)


def test_predicting_imports_no_training_library():
    script = (
        "import sys, lexrubric; assert lexrubric.catchphrases(lexrubric.read(sys.argv[1]));"
        "print([name for name in ('lightgbm', 'scipy.sparse', 'sklearn', 'torch') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, ROOT / "examples" / "judgment.txt"]).strip() == b"[]"


def test_the_command_reads_a_stop_file_as_windows_saves_it(tmp_path):
    stops = tmp_path / "stops.txt"
    stops.write_bytes("mesne profits\r\n\r\nlease\r\n".encode("utf-16"))
    done = run_cli(
        "catchphrases", ROOT / "examples" / "judgment.txt", "--stop-file", stops, "--stop", "rent", "--limit", 8
    )

    listed = [one["phrase"] for one in json_lines(done.stdout)[0]["catchphrases"]]
    assert done.returncode == 0 and len(listed) == 8
    assert not {"mesne profits", "lease", "arrears of rent"} & set(listed)
