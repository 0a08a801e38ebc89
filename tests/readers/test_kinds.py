"""Each kind of thing that is not the law, or that garbles it, in every format that can hold it."""

from pathlib import Path

import pytest

from lexrubric.errors import InputError
from lexrubric.readers import read_bytes
from lexrubric.readers.formats.fields import without_markup

SAVED = Path(__file__).parent / "fixtures" / "libreoffice"
SENTENCE = "Growers shall warn every beekeeper before they spray an orchard."
BILL = [
    "Every keeper of bees shall enter each hive in the register of",
    "apiaries before the first day of April, and shall tell the",
    "veterinary inspector of any sign of foulbrood within three",
    "days of finding it, and shall keep the hive closed until",
    "the inspector has come and has taken a sample of the comb",
] * 3
WORD = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:w="w"'


def text_in(data):
    return read_bytes(data.encode() if isinstance(data, str) else data, "act").text


def words_in(data):
    return " ".join(text_in(data).split())


def refusal(data):
    with pytest.raises(InputError) as raised:
        text_in(data)
    return raised.value.code


@pytest.fixture
def word(make):
    def packed(body, **parts):
        main = {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<document {WORD}><body>{body}</body></document>",
        }
        return make.zip(main | {f"word/{name}": part for name, part in parts.items()})

    return packed


@pytest.mark.parametrize("suffix", ["docx", "odt", "fodt", "rtf", "html", "pdf"])
def test_one_act_as_a_word_processor_saves_it(suffix):
    document = read_bytes((SAVED / f"act.{suffix}").read_bytes(), "act")
    # LibreOffice writes a tracked deletion into HTML as plain text, with nothing to tell it by.
    text = document.text.replace("NOISE tracked ", "") if suffix == "html" else document.text
    mark = "¹" if suffix in ("html", "pdf") else ""

    assert document.title == "APIARIES ACT 2031"
    assert "NOISE" not in text
    assert {
        "GENERAL RULES",
        "The fee is sixty crowns for each apiary.",
        "Every keeper shall enter each hive in the register.",
        f"Section 12¹ applies from 1st May 2031{mark} in any shop.",
        "2 Honey is sold by weight alone.",
        "Článek o včelách. Μέλι και κερί. Пчелен мед. Żółć, 100 € — “Rhône”.",
        "Boxed",
        "Swarms belong to the finder.",
        "The tribunal sits in public and hears every witness on oath.",
    } <= set(text.split("\n"))
    assert "The day was set by an order." in text


@pytest.mark.parametrize(
    "gone",
    [
        '<span style="text-decoration: line-through">NOISE</span>',
        '<span style="DISPLAY: NONE">NOISE</span>',
        '<span style="mso-hide:all">NOISE</span>',
        "<span hidden>NOISE</span>",
        '<span class="a old">NOISE</span>',
        '<span id="aside">NOISE</span>',
        '<a class="page-label" href="#p7">7</a>',
        "<page-number>*7</page-number>",
        "[*7]",
    ],
)
def test_html_leaves_out(gone):
    sheet = "<style>/* a {b} */ p, span.old {text-decoration:line-through} #aside{display:none}</style>"
    assert text_in(f"<html>{sheet}<p>Bee{gone}keepers stay.</p>") == "Beekeepers stay."


@pytest.mark.parametrize(
    "page",
    [
        f'<body style="display:none"><p>{SENTENCE}</p>',
        f'<p>Act</p><div style="display:none">{f"<p>{SENTENCE}</p>" * 30}</div>',
        f'<p>{SENTENCE * 3}</p><div role="tabpanel" hidden>Annex. {SENTENCE}</div>',
        f'<style>@media print {{ .law {{display:none}} }}</style><p>{SENTENCE * 3}</p><p class="law">Annex.</p>',
        f'<style>.t{{display:none}} .t.on{{display:block}}</style><p>{SENTENCE * 3}</p><p class="t on">Annex.</p>',
    ],
)
def test_html_keeps_what_a_click_or_a_script_shows(page):
    text = text_in(f"<html>{page}")
    assert (text.count(SENTENCE), "Annex" in text) == (page.count(SENTENCE), "Annex" in page)


@pytest.mark.parametrize("root", ["<law>{}</law>", "<akomaNtoso><act><body>{}</body></act></akomaNtoso>"])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Bee<del>NOISE</del>s", "Bees"),
        ('Bee<span style="text-decoration-line:line-through">NOISE</span>s', "Bees"),
        ('Bee<span status="removed">NOISE</span>s', "Bees"),
        ("section 12<sup>1</sup> and", "section 12¹ and"),
        ('2031<span style="vertical-align:super">4</span> and', "2031⁴ and"),
        ("<![CDATA[<p>Caf&eacute; <b>bee</b>s</p>]]>", "Café bees"),
        ("&lt;p class='a'&gt;Bees&lt;/p&gt;", "Bees"),
    ],
)
def test_xml_inside_a_sentence(root, markup, text):
    assert text_in(root.format(f"<p>{SENTENCE}</p><p>{markup}</p>")) == f"{SENTENCE}\n{text}"


def test_formex_raises_and_strikes():
    body = '<P>Article 12<HT TYPE="SUP">1</HT> <HT TYPE="STROKE">NOISE </HT>stays.</P>'
    assert text_in(f"<ACT>{body}</ACT>") == "Article 12¹ stays."


def test_characters_written_as_elements():
    spelled = 'Caf<eacute/> <Ofada/>g<Character Name="EmDash"/>T<unicode ch="00e1"/>in<sect/>'
    assert text_in(f"<law><p>{SENTENCE} {spelled}</p></law>") == f"{SENTENCE} Café Óg—Táin"


def test_metadata_under_an_unknown_name_goes_and_a_cover_stays():
    fields = "<a>2031-03-04</a><b>https://example.org/1</b><c>Clerk NOISE</c><d>draft</d>"
    cover = "<court>High Court</court><case>Ash v Elm</case><judge>Oak J</judge><place>Leeds</place>"
    law = f"<law><zz>{fields}</zz><id>urn:NOISE</id><top>{cover}</top><p>{SENTENCE}</p><footer>NOISE</footer></law>"
    assert text_in(law).split("\n") == ["High Court", "Ash v Elm", "Oak J", "Leeds", SENTENCE]


def test_a_word_style_hides_unless_the_run_says_otherwise(word):
    styles = (
        f'<styles {WORD}><style w:styleId="A"><rPr><vanish/></rPr></style>'
        '<style w:styleId="B"><basedOn w:val="A"/></style></styles>'
    )
    body = (
        '<p><pPr><pStyle w:val="B"/></pPr><r><t>NOISE</t></r><r><rPr><vanish w:val="0"/></rPr><t>Bees</t></r></p>'
        "<p><pPr><rPr><vanish/><dstrike/></rPr></pPr><r><t>stay</t><ptab/></r>"  # of the paragraph's end mark alone
        '<r><rPr><strike w:val="false"/><rPrChange><rPr><strike/></rPr></rPrChange></rPr><t>here</t></r>'
        '<r><sym w:font="WP TypographicSymbols" w:char="002C"/><t>5</t></r>'
        "<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent><r><t>NOISE</t></r></sdtContent></sdt></p>"
    )
    assert text_in(word(body, **{"styles.xml": styles})) == "Bees\nstay here£5"


@pytest.mark.parametrize("format", ["journal-html", "mhtml", "rtf", "docx", "text"])
def test_a_part_embedded_in_a_word_file_is_read_in_its_place(word, act, format):
    links = '<Relationships><Relationship Id="c" Target="/word/part%201.dat"/></Relationships>'
    body = '<p><r><t>First</t></r></p><altChunk w:id="c"/><p><r><t>Last</t></r></p>'
    text = text_in(word(body, **{"_rels/document.xml.rels": links, "part 1.dat": act.files[format]}))

    assert text.startswith("First\n") and text.endswith("\n".join([*act.body, "Last"]))
    assert refusal(word(body)) == "damaged"


def test_a_file_of_pictures_is_called_a_scan(word):
    assert refusal(word("<p/>", **{"media/page.png": "x"})) == "scan"
    assert refusal('<html><p><img src="page.png"></p>') == "scan"
    assert refusal(r"{\rtf1{\pict 00ff}}") == "scan"
    assert refusal(word("<p/>")) == "empty"


@pytest.mark.parametrize(
    ("rtf", "text"),
    [
        (rb"\ansicpg1251 \'cc\'e5\'e4", "Мед"),
        (rb"\ansicpg1250{\fonttbl{\f0\fcharset0 A;}}\f0 v\'e8ely", "včely"),
        (rb"\ansicpg1250{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset238 A CE;}}\f0 d\'e8s \f1 v\'e8ely", "dès včely"),
        (rb"\deff1{\fonttbl\f0\fcharset0 A;\f1\fcharset161 B;}{\f0 \'e9}\'ec\'dd\'eb\'e9", "éμέλι"),
        (rb"{\fonttbl{\f0\fcharset128 A;}}\f0 \'96\'49\'96\'a8", "蜂蜜"),
        (rb"\mac caf\'8e", "café"),
        ("\\ansicpg1252 Żółć już".encode(), "Żółć już"),
        (rb"{\fonttbl{\f1\fcharset2 Symbol;}}5 {\f1 m}g", "5 μg"),
        (rb"\uc2 \u269\'63\'63a{\uc0\u269}b\uc1\u-10179?\u-9187?", "čačb🐝"),
        (rb"{\upr{a?}{\*\ud{a\u269?}}}", "ač"),
        (b"a{\\pict\\bin4 }}{\\}b\\bin1 }c", "abc"),
        (rb"Bees\chftn{\footnote\pard\chftn A note.} stay.\par Wax.", "Bees stay.\nWax.\nA note."),
        (rb"{\header NOISE}{\field{\*\fldinst NOISE}{\fldrslt Bees}}{\*\unknown NOISE} \{stay\}", "Bees {stay}"),
        (rb"a\strike NOISE\strike0 b\v NOISE\plain c\_d\~e", "abc-d e"),
    ],
)
def test_rtf(rtf, text):
    assert text_in(rb"{\rtf1" + rtf + b"}") == text


def test_rtf_that_is_cut_off_is_noted():
    assert "ends too early" in read_bytes(rb"{\rtf1 Bees sta", "act").notes[0]


@pytest.mark.parametrize(
    ("spaced", "text"),
    [
        ("hat f ü r  R e c h t  erkannt", "hat für Recht erkannt"),
        ("L E Y", "LEY"),
        ("H O N E Y L A B E L L I N G 2 0 3 1\nOn labelling honey", "HONEY LABELLING 2031\nOn labelling honey"),
        ("A B C D E F", None),
        ("il y a à faire", None),
        ("X X X X", None),
        ("1 2 3 4 5", None),
    ],
)
def test_letter_spacing(spaced, text):
    assert words_in(spaced) == " ".join((text or spaced).split())


def numbered(how):
    return [how(number, line) for number, line in enumerate(BILL, 1)]


@pytest.mark.parametrize(
    "lines",
    [
        numbered(lambda number, line: f"{number:3} {line}"),
        numbered(lambda number, line: f"{line} {number}"),
        numbered(lambda number, line: line if number % 5 else f"{number} {line}"),
        numbered(lambda number, line: line if number % 5 else f"{line} {number}"),
        numbered(lambda number, line: f"{number}\n{line}"),
        [*map(str, range(1, 29)), *BILL],
    ],
)
@pytest.mark.parametrize("format", ["text", "html", "pdf"])
def test_line_numbers_go(make, lines, format):
    text = "\n".join(lines)
    data = {"text": text, "html": f"<html><pre>{text}</pre>"}.get(format) or make.pdf(text.split("\n"))
    assert words_in(data) == " ".join(BILL)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{number} {SENTENCE}" for number in range(1, 12)),
        "\n".join(f"{number} " + "\n".join(["Every keeper is bound to tell", *BILL[1:4]]) for number in range(1, 9)),
        "\n".join(f"{number} hives" for number in range(1, 12)),
        "\n".join(f"Rules on the keeping of bees, in Article {number}" for number in range(1, 12)),
        "See 2031 WL 123, at *3, and again at *4. It costs 2*3 or 2*4, or **5** and **6**.",
    ],
)
def test_numbers_of_the_law_stay(text):
    assert text_in(text) == text


def test_page_marks_go_from_plain_text():
    assert text_in("unfair *412 dismissal, no consul*413tation and [**9] no pay") == (
        "unfair dismissal, no consultation and no pay"
    )


ENTRY = '<a href="/act/{0}">Honey Order 20{0} (No. {0})</a>'


@pytest.mark.parametrize(
    "build",
    [
        f"<ul><li>{ENTRY}</li></ul>",
        f"<table><tr><td>{{0}}.3.2031</td><td>{ENTRY}</td><td>in force</td></tr></table>",
        f'<div><div class="hit"><h3>{ENTRY}</h3><p>{SENTENCE}</p></div></div>',
    ],
)
def test_a_portals_list_is_no_document(build):
    start, end = build.index(">") + 1, build.rindex("<")
    entries = build[:start] + "".join(build[start:end].format(number) for number in range(10, 22)) + build[end:]

    assert refusal(f'<html><h1>Legislation</h1><div class="search-results">{entries}</div>') == "listing"
    repeal = f"<html><h1>Repeals Act 2031</h1><p>The following orders are repealed:</p>{entries}"
    assert text_in(repeal).startswith("Repeals Act 2031")


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<p>Bees&nbsp;stay.</p><p>Wax<del> not</del> too.</p>", "Bees stay.\nWax too."),
        ("Bees <b>stay</b>.\nWax too.", "Bees stay.\nWax too."),
        ("&lt;p&gt;Caf&amp;eacute;&lt;/p&gt;", "Café"),
        ("Smith &amp; Sons", "Smith & Sons"),
        ("if a <b and c> d, R&D; <name> signs", None),
    ],
)
def test_markup_in_a_field(field, text):
    assert without_markup(field) == (text or field)
