import io

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from lexrubric.errors import InputError
from lexrubric.readers import read_bytes
from lexrubric.readers.formats.pdf.legibility import is_gibberish


def test_running_lines_go_and_headings_stay(make):
    subjects = ["hives", "swarms", "honey", "wax"]
    pages = [
        ["The Bee Gazette", f"Article {7 * number}", f"Rules on {subject} follow.", f"Page {number + 40} of 90"]
        for number, subject in enumerate(subjects, 1)
    ]
    text = read_bytes(make.pdf(*pages), "act").text

    assert text.split("\n") == [line for page in pages for line in page[1:3]]


def test_wording_that_every_page_repeats_is_no_header(make):
    wording = ["The keeper of the hive shall tell the inspector of any sign of", "foulbrood."]
    form = [[wording[0], f"{name}.", f"Page {number}"] for number, name in enumerate(["Mites", "Moths"], 1)]
    clauses = [
        [line for name in names for line in (name, *wording)] for names in (["Ab", "Cd", "Ef"], ["Gh", "Ij", "Kl"])
    ]

    assert read_bytes(make.pdf(*form), "act").text.split("\n") == [*form[0][:2], *form[1][:2]]
    assert read_bytes(make.pdf(*clauses), "act").text.count(" ".join(wording)) == 6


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


LINES = [
    "Every keeper of bees shall enter each hive in the register.",
    "No person shall sell honey to which syrup has been added.",
]


def drawn(*pages):
    """Each page is a function that draws on it, above LINES."""
    stream = io.BytesIO()
    canvas = Canvas(stream, invariant=True)
    for draw in pages:
        canvas.saveState()
        draw(canvas)
        canvas.restoreState()
        for number, line in enumerate(LINES):
            canvas.drawString(40, 700 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return read_bytes(stream.getvalue(), "act")


def width(text):
    return stringWidth(text, "Helvetica", 12)


def slanted(canvas):
    canvas.rotate(45)
    canvas.drawString(400, 200, "NOISE")


def slanted_form(canvas):
    canvas.beginForm("mark")
    canvas.drawString(400, 200, "NOISE")
    canvas.endForm()
    canvas.rotate(30)
    canvas.doForm("mark")


def pale(canvas):
    canvas.setFillGray(0, alpha=0.2)
    canvas.setFontSize(60)
    canvas.drawString(100, 680, "NOISE")


def small_and_pale(canvas):
    canvas.setFillGray(0.8)
    canvas.setFontSize(22)
    canvas.drawString(100, 690, "NOISE")


def outlined(canvas):
    canvas.setFontSize(70)
    canvas.drawString(100, 680, "NOISE", mode=1)


def up_the_margin(canvas):
    canvas.rotate(90)
    canvas.drawString(400, -570, "NOISE")


def huge_and_upright(canvas):
    canvas.rotate(90)
    canvas.setFontSize(90)
    canvas.drawString(400, -300, "NOISE")


def huge_and_red(canvas):
    canvas.setFillColorRGB(1, 0, 0)
    canvas.setFontSize(80)
    canvas.drawString(100, 400, "NOISE")


def off_the_page(canvas):
    canvas.drawString(900, 400, "NOISE")


def white(canvas):
    canvas.setFillGray(1)
    canvas.drawString(40, 740, "NOISE")


def invisible(canvas):
    canvas.drawString(40, 740, "NOISE", mode=3)


def struck(canvas):
    canvas.drawString(40, 740, "NOISE")
    canvas.rect(40, 743, width("NOISE"), 0.6, stroke=0, fill=1)


@pytest.mark.parametrize(
    "draw",
    [
        *(slanted, slanted_form, pale, small_and_pale, outlined, up_the_margin, huge_and_upright, huge_and_red),
        *(off_the_page, white, invisible, struck),
    ],
)
def test_what_is_no_part_of_the_page_is_left_out(draw):
    assert drawn(draw).text.split("\n") == LINES


def white_on_a_band(canvas):
    canvas.setLineWidth(20)
    canvas.line(30, 744, 300, 744)
    canvas.setFillGray(1)
    canvas.drawString(40, 740, "Heading")


def pale_on_a_band(canvas):
    canvas.rect(30, 730, 300, 40, fill=1)
    canvas.setFillGray(0.8)
    canvas.setFontSize(22)
    canvas.drawString(40, 740, "Heading")


def underlined_and_ruled(canvas):
    canvas.drawString(40, 740, "Heading")
    canvas.line(40, 738.5, 40 + width("Heading"), 738.5)
    canvas.line(20, 743, 560, 743)


def coloured_initial(canvas):
    canvas.setFillColorRGB(1, 0, 0)
    canvas.setFontSize(50)
    canvas.drawString(40, 740, "H")
    canvas.setFontSize(12)
    canvas.drawString(76.2, 740, "eading")


def upright(canvas):
    canvas.rotate(90)
    canvas.drawString(720, -100, "Heading")


@pytest.mark.parametrize("draw", [white_on_a_band, pale_on_a_band, underlined_and_ruled, coloured_initial, upright])
def test_what_only_resembles_that_stays(draw):
    assert "Heading" in drawn(draw).text


@pytest.mark.parametrize("order", ["before", "after", "last"])
def test_accents_that_are_drawn_apart_join_their_letters(order):
    def draw(canvas):
        x, late = 40, []
        for letter, *accent in [
            "E´",
            "t",
            "e´",
            " ",
            "a`",
            " ",
            "H",
            "o¨",
            "h",
            "e",
            " ",
            "c¸",
            "a",
            " ",
            "a",
            "´",
            "s",
        ]:
            glyphs = [(x, letter), *((x + (width(letter) - width(mark)) / 2, mark) for mark in accent)]
            late += glyphs[1:] if order == "last" else []
            for at, glyph in {"before": glyphs[::-1], "after": glyphs, "last": glyphs[:1]}[order]:
                canvas.drawString(at, 743 if glyph != letter and letter.isupper() else 740, glyph)
            x += width(letter)
        for at, glyph in late:
            canvas.drawString(at, 740, glyph)

    assert drawn(draw).text.split("\n")[0].strip() == "Été à Höhe ça a´s"


@pytest.mark.parametrize("rise", [3, 5, 7])
def test_a_raised_number_stays_apart_and_on_its_line(rise):
    def draw(canvas):
        line = canvas.beginText(40, 740)
        for text, is_raised in [("Section 12", 0), ("1", 1), (" covers honey", 0), ("23", 1), (". It ends.", 0)]:
            line.setFont("Helvetica", 7 if is_raised else 12)
            line.setRise(rise * is_raised)
            line.textOut(text)
        canvas.drawText(line)

    assert drawn(draw).text.split("\n")[0] == "Section 12¹ covers honey²³. It ends."


@pytest.mark.parametrize("spacing", [2, 5, 12])
def test_a_letter_spaced_title(spacing):
    def draw(canvas):
        x = 40
        for letter in "APIARIES ACT 2031":
            canvas.drawString(x, 740, letter.strip())
            x += width(letter) + spacing

    assert drawn(draw).title == "APIARIES ACT 2031"
    assert drawn(lambda canvas: canvas.drawString(40, 740, "BEES ACT 2031", charSpace=spacing)).title == "BEES ACT 2031"


def test_a_word_broken_before_a_line_number_is_joined(make):
    lines = [f"{number} keeper of bees shall enter each hive in the register of a bee-" for number in range(1, 9)]
    assert read_bytes(make.pdf(lines), "act").text.count("a beekeeper of") == 7


def test_a_hyphen_and_an_ordinal_that_are_drawn_apart_stay_in_their_words():
    def draw(canvas):
        x = 40
        for text, size, rise in [("Ash ", 12, 0), ("- ", 12, 0), ("Elm - the 1", 12, 0), ("st", 7, 6)]:
            canvas.setFontSize(size)
            canvas.drawString(x, 740 + rise, text)
            x += width(text.strip())

    assert drawn(draw).text.split("\n")[0] == "Ash-Elm - the 1st"


def test_the_line_between_the_parties_is_no_broken_word(make):
    assert read_bytes(make.pdf(["ASH", "-v-", "ELM"]), "act").text == "ASH\n-v-\nELM"


@pytest.mark.parametrize("shift", [1, 3, 23])
def test_a_font_that_gives_another_letter_for_each_is_gibberish(shift):
    text = " ".join([*LINES, "The veterinary officer takes samples from any comb that shows signs of disease."]).lower()
    shifted = "".join(chr(97 + (ord(letter) - 97 + shift) % 26) if letter.isalpha() else letter for letter in text)
    assert (is_gibberish(text), is_gibberish(shifted)) == (False, True)


@pytest.mark.parametrize(
    "text",
    [
        "Pszczelarz przed pierwszym kwietnia wpisuje wszystkie ule do rejestru, a przy podejrzeniu choroby zawiadamia "
        "lekarza przez trzy dni, przy czym wstrzymuje przewóz pni z pasieki oraz sprzedaje tylko czysty wosk.",
        "Rhaid i bob ceidwad gwenyn gofrestru pob cwch cyn mis Ebrill, a rhoi gwybod wrth y swyddog am unrhyw glefyd o "
        "fewn tri diwrnod, rhwng dau ymweliad, gan gadw cofnod mewn llyfr yng nghartref y ceidwad drwy gydol y dydd.",
    ],
)
def test_a_language_of_many_consonants_is_not(text):
    assert not is_gibberish(text)
