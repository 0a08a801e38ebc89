"""The evaluation loop that all tasks share."""

import pytest
from batch.batches import TEXTS

import lexrubric
from lexrubric import Document, Failure
from lexrubric.batch.trial import run_trial
from lexrubric.errors import UsageError

JUDGMENT = Document(TEXTS[1], id="a", lang="en", catchphrases=("bail",))


def test_a_document_that_the_task_fails_on_still_counts(caplog):
    unread, refused = Failure("b", "b.pdf", "a scan"), Failure("c", "", "too short")
    items = [JUDGMENT, unread, Document("", id="c", catchphrases=("x",)), Document("Bees.")]
    trial = run_trial(lambda chunk: [len(one.text) or refused for one in chunk], items, "catchphrases", 1)

    assert (trial.outcomes, trial.failures) == ([len(JUDGMENT.text), None], (unread, refused))
    assert trial.report("catchphrases", "tiny", {}, "").documents == 2
    assert "1 documents have no catchphrases" in caplog.text


def test_the_language_reaches_the_catchphrase_model():
    mistaken = [Document(TEXTS[1], id="a", lang="ja", catchphrases=("bail",))]
    assert lexrubric.evaluate(mistaken).failures
    assert not lexrubric.evaluate(mistaken, lang="en").failures


def test_an_option_that_would_be_ignored_is_refused(cases):
    for more in ({}, {"index": cases}):
        with pytest.raises(UsageError, match="Leave out --thesaurus"):
            lexrubric.evaluate([JUDGMENT], thesaurus="eurovoc", **more)
