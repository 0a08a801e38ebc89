import pytest

from lexrubric import catchphrases
from lexrubric.phrases.candidates.printed_summary import without_printed_summary

BODY = "1. The tenant appeals against an order for possession.\n\n2. The appeal is dismissed.\n"


@pytest.mark.parametrize(
    ("before", "hidden", "after"),
    [
        ("JUDGMENT OF THE COURT\n", "(Appeal — Zebra farming — Duty to fence)", "\nIn Indexed C-1/30,\n"),
        (
            "JUDGMENT\n\n",
            "(Appeal – Regulation (EU) 2030/1 –\nZebra farming – Duty\nto fence)",
            "\n\nIn Indexed C-1/30\n",
        ),
        ("COURT OF APPEAL\n\n", "LEASES - zebra farming - whether a breach - relief refused", "\n\n"),
        ("", "Keywords: zebra farming; duty to fence", "\n"),
        ("A v B\r\n\r\n", "CATCHWORDS:\r\n\r\nzebra farming, duty to fence", "\r\n\r\nCoram: three judges\r\n"),
        ("A v B\n", "Catchwords\nLEASES – zebra – breach\n\nCOSTS – zebra – indemnity basis", "\n\nThe hearing\n\n"),
        ("A v B\n\n", "HEADNOTE:\nThe tenant kept a zebra.\n\nHeld: the zebra was a breach.", "\n\nJUDGMENT:\n"),
    ],
)
def test_a_printed_summary_is_blanked_and_nothing_else(before, hidden, after):
    text = before + hidden + after + BODY
    blanked = without_printed_summary(text)

    assert len(blanked) == len(text)
    assert blanked.split() == (before + after + BODY).split()
    assert blanked.endswith(BODY)


@pytest.mark.parametrize(
    "text",
    [
        "JUDGMENT\n\n1. The lease - a short one - and the deed - a long one - are both void - wholly so.\n",
        "A v B\n\nThe key words of the section are plain, and the headnote of that report is wrong.\n\n" + BODY,
        "A v B\n- - - - - - - - - - - - - - - - - - - - - - - - -\n(sitting as a judge of the High Court of Justice)\n",
    ],
)
def test_the_court_s_own_words_stay(text):
    assert without_printed_summary(text) == text


def test_a_keyword_line_does_not_reach_the_list(lease):
    line = "Keywords: promissory estoppel; promissory estoppel; judicial review\n\n"
    plain, headed = catchphrases(lease, raw=True), catchphrases(line + lease, raw=True)

    assert [(one.phrase, one.score) for one in headed] == [(one.phrase, one.score) for one in plain]
    starts = [[place.start for one in found for place in one.evidence] for found in (headed, plain)]
    assert starts[0] and starts[0] == [start + len(line) for start in starts[1]]
