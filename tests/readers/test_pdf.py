import pytest

from lexrubric.errors import InputError
from lexrubric.readers import read_bytes


def test_running_lines_go_and_headings_stay(make):
    subjects = ["hives", "swarms", "honey", "wax"]
    pages = [
        ["The Bee Gazette", f"Article {7 * number}", f"Rules on {subject} follow.", f"Page {number + 40} of 90"]
        for number, subject in enumerate(subjects, 1)
    ]
    text = read_bytes(make.pdf(*pages), "act").text

    assert text.split("\n") == [line for page in pages for line in page[1:3]]


def test_broken_words_are_joined_and_compounds_keep_their_hyphen(make):
    lines = ["Each bee-", "keeper reports cross-", "border moves, and any cross-border sale to non-", "Member States."]
    text = read_bytes(make.pdf(lines), "act").text

    assert text == "Each beekeeper reports cross-border moves, and any cross-border sale to non-Member States."


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_one_after_the_other(make, across):
    left = [(40, 700 - 12 * n, f"Left line {n} of the rules on the keeping of bees near orchards") for n in range(9)]
    right = [(310, 700 - 12 * n, f"Right line {n} of the rules on the keeping of bees near roads") for n in range(9)]
    heading = (220, 740, "A heading that runs across both")
    drawn = [line for pair in zip(left, right, strict=True) for line in pair] if across else left + right

    assert read_bytes(make.pdf([heading, *drawn]), "act").text.split("\n") == [
        line[2] for line in [heading, *left, *right]
    ]


def test_a_password_is_named(make):
    with pytest.raises(InputError, match="password"):
        read_bytes(make.pdf(["Secret"], encrypt="word"), "act")
