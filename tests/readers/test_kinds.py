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
        "{*7}",
        '<span style="position:absolute; left:-9999px">NOISE</span>',
        '<span style="font-size:0">NOISE</span>',
        '<span style="opacity: 0;">NOISE</span>',
        '<span style="height:0; overflow:hidden">NOISE</span>',
        '<span style="position:fixed; transform:rotate(-45deg)">NOISE</span>',
        '<span style="position:absolute; clip:rect(0, 0, 0, 0)">NOISE</span>',
        '<span style="width:1px; overflow:hidden">NOISE</span>',
        '<span class="msoDel">NOISE</span>',
        "*412",
        '<span class="watermark">NOISE</span>',
        '<span class="line-number">5</span>',
        '<span class="note"><b><i class="x y">NOISE</i></b></span>',
        "<dialog>NOISE</dialog>",
        "\u200b",
    ],
)
def test_html_leaves_out(gone):
    sheet = "<style>/* a {b} */ p, span.old {text-decoration:line-through} #aside{display:none}"
    sheet += "html .note b > .x.y {display:none}</style>"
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


@pytest.mark.parametrize(
    "kept",
    [
        '<u style="text-decoration:underline">2</u>',
        '<span style="opacity:0.8; font-size:0.9em; margin-left:-10px; line-height:0; overflow:hidden">2</span>',
        '<span style="font-size:0"><span style="font-size:9pt">2</span></span>',
        '<span style="vertical-align:top">2</span>',
        '<i class="x y">2</i>',
        '<b><i class="x">2</i></b>',
        '<b><u><i class="x y">2</i></u></b>',
    ],
)
def test_html_keeps_what_only_resembles_that(kept):
    assert text_in(f"<html><style>b > .x.y {{display:none}}</style><p>{SENTENCE} 1{kept}") == f"{SENTENCE} 12"


@pytest.mark.parametrize(
    "attribute",
    [
        'style="vertical-align:top; font-size:smaller"',
        'style="position:relative; top:-4.0pt"',
        'style="font-size:0.8em;\nposition:relative;\ntop:-0.33em"',
        'style="vertical-align:33%"',
        'class="footnote-ref"',
    ],
)
def test_html_raises(attribute):
    assert text_in(f"<html><p>Article 12<span {attribute}>1</span> stays.") == "Article 12¹ stays."


@pytest.mark.parametrize("root", ["<law>{}</law>", "<akomaNtoso><act><body>{}</body></act></akomaNtoso>"])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Bee<del>NOISE</del>s", "Bees"),
        ('Bee<span style="text-decoration-line:line-through">NOISE</span>s', "Bees"),
        ('Bee<span status="removed">NOISE</span>s', "Bees"),
        ('Bee<inline name="strike">NOISE</inline>s', "Bees"),
        ('label-<eol/>\nling of<eol/>ho<eol breakAt="2"/>ney', "labelling of honey"),
        ("in 2031<noteRef>4</noteRef> and", "in 2031⁴ and"),
        ("section 12<sup>1</sup> and", "section 12¹ and"),
        ('2031<span style="vertical-align:super">4</span> and', "2031⁴ and"),
        ("<![CDATA[<p>Caf&eacute; <b>bee</b>s</p>]]>", "Café bees"),
        ("&lt;p class='a'&gt;Bees&lt;/p&gt;", "Bees"),
    ],
)
def test_xml_inside_a_sentence(root, markup, text):
    assert text_in(root.format(f"<p>{SENTENCE}</p><p>{markup}</p>")) == f"{SENTENCE}\n{text}"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('Bee<s>NOISE</s><emphasis role="strikethrough">NOISE</emphasis>s', "Bees"),
        ("<s>Bees stay.</s> <s>Wax goes.</s>", "Bees stay.\nWax goes."),
        ('12<hi rend="sup">1</hi> and 13<exposant>2</exposant>', "12¹ and 13²"),
        ("Bees <page>411</page>stay <page>412</page>here <lineNumber>5</lineNumber>now", "Bees stay here now"),
        ("AC <page>562</page> and KB <page>223</page>.", "AC 562 and KB 223."),
        ('v<ccaron/>ely<apos/> caf<char code="233"/>', "včely' café"),
        ('ho<lb break="no"/>ney and<lb/>wax', "honey and wax"),
        ("section 12<su>1</su> on CO<sb>2</sb> and bee<gdash/>keeping", "section 12¹ on CO2 and bee-keeping"),
        ('<Char>12</Char><Char formaChar="Superscript">1</Char><Char> h</Char><Char>ives</Char>', "12¹ hives"),
        ('bee<shy/>keeper at the caf<entity ref="eacute"/>', "beekeeper at the café"),
    ],
)
def test_national_xml_inside_a_sentence(markup, text):
    assert text_in(f"<law><p>{SENTENCE}</p><p>{markup}</p></law>") == f"{SENTENCE}\n{text}"


def test_a_citation_that_akoma_ntoso_states():
    meta = '<meta><proprietary><cite xmlns="uk">[2031] UKUT 7 (AAC)</cite></proprietary></meta>'
    judgment = f"<akomaNtoso><judgment>{meta}<judgmentBody><p>{SENTENCE}</p></judgmentBody></judgment></akomaNtoso>"
    assert read_bytes(judgment.encode(), "case").citation == "[2031] UKUT 7 (AAC)"


@pytest.mark.parametrize(
    "preface",
    [
        "<p><docType>Act</docType> of <docDate>4 March 2031</docDate> <docTitle>on bees</docTitle></p>",
        "<p><docTitle>Act of 4 March 2031</docTitle> <docPurpose>on bees</docPurpose></p>",
        "<p><docTitle>Act of 4 March 2031</docTitle></p><p><docTitle>on bees</docTitle></p><p>No. 7</p>",
    ],
)
def test_the_whole_title_and_its_date_in_akoma_ntoso(preface):
    meta = '<meta><FRBRWork><FRBRdate date="2035-01-01" name="generation"/></FRBRWork></meta>'
    act = f"<akomaNtoso><act>{meta}<preface>{preface}</preface><body><p>{SENTENCE}</p></body></act></akomaNtoso>"
    document = read_bytes(act.encode(), "act")
    assert (document.title, document.date) == ("Act of 4 March 2031 on bees", "2031-03-04")


def test_the_pieces_of_a_heading_stay_apart():
    page = f"<html><h1><span>Act No. 12/2031</span><span>Be</span><span>es Act</span></h1><p>{SENTENCE}</p>"
    assert text_in(page).startswith("Act No. 12/2031 Bees Act\n")


def test_a_footnote_goes_with_its_struck_mark(word):
    body = '<p><r><t>Bees.</t></r><r><rPr><strike/></rPr><footnoteReference w:id="2"/></r></p>'
    note = '<footnote w:id="{}"><p><r><t>{}</t></r></p></footnote>'.format
    notes = f"<footnotes {WORD}>{note(2, 'NOISE')}{note(3, 'Wax.')}</footnotes>"
    assert text_in(word(body, **{"footnotes.xml": notes})) == "Bees.\nWax."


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


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("<date>2031-03-04</date>", "2031-03-04"),
        ('<date type="consolidated">2035-01-01</date><date type="adopted">2031-03-04</date>', "2031-03-04"),
        ("<meta><version><date>2035-01-01</date></version></meta>", None),
        ("<date>2035-01-01</date><title>Act of 4 March 2031 on bees</title>", "2031-03-04"),
        ('<p>The whole of the Act of <date value="1999-01-02">2 January 1999</date> is repealed.</p>', None),
    ],
)
def test_the_act_s_own_date_in_xml_of_any_vocabulary(head, date):
    assert read_bytes(f"<law>{head}<p>{SENTENCE}</p></law>".encode(), "act").date == date


def test_fields_beside_the_text_go_and_a_table_s_codes_stay():
    fields = "<key>123456</key><kind>sfs</kind><saved>2035-01-01 04:00:00</saved><url>https://example.org/1</url>"
    texts = f"<titel>Lag om biodling</titel><text>{SENTENCE}</text><html>&lt;p&gt;{SENTENCE}&lt;/p&gt;</html>"
    assert text_in(f"<file><one>{fields}{texts}</one></file>") == f"Lag om biodling\n{SENTENCE}"
    table = "<annex><line><cell>04090000</cell><cell>Honey</cell></line></annex>"
    assert text_in(f"<law><p>{SENTENCE}</p>{table}</law>") == f"{SENTENCE}\n04090000\nHoney"


def test_a_title_in_xml_takes_in_its_subtitle():
    law = f"<law><title>Act of 4 March 2031</title><subtitle>on bees</subtitle><p>{SENTENCE}</p></law>"
    assert read_bytes(law.encode(), "act").title == "Act of 4 March 2031 on bees"


def test_markdown_strikes_out():
    assert words_in("The fee is ~~forty~~ <del>ten</del> sixty. ~~~~~~ Or ~5.") == "The fee is sixty. ~~~~~~ Or ~5."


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


def test_a_page_saved_as_one_file_keeps_its_style_sheets():
    parts = {"html": '<p>Bees<i class="a">NOISE</i> stay.</p>', "css": ".a {display: none}"}
    body = "".join(f"--b\nContent-Type: text/{kind}\n\n{part}\n" for kind, part in parts.items())
    assert text_in(f"Content-Type: multipart/related; boundary=b\n\n{body}--b--\n") == "Bees stay."


def test_an_e_book_is_one_document_with_its_style_sheet(make):
    items = '<item id="a" href="a.xhtml"/><item id="b" href="b%201.xhtml"/><item id="c" href="../c.css"/>'
    book = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="book/list.opf"/></container>',
        "book/list.opf": f'<package>{items}<spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
        "book/a.xhtml": '<html><p>Bees<span class="s1">NOISE</span> stay.</p></html>',
        "book/b 1.xhtml": "<html><h1>Bees Act 2031</h1></html>",
        "c.css": ".s1 {text-decoration: line-through}",
    }
    assert text_in(make.zip(book)) == "Bees Act 2031\nBees stay."
    assert refusal(make.zip(book | {"META-INF/rights.xml": "<rights/>"})) == "encrypted"


def flat_odt(body):
    spaces = "urn:oasis:names:tc:opendocument:xmlns"
    return f'<o:document xmlns:o="{spaces}:office:1.0" xmlns:t="{spaces}:text:1.0"><o:body>{body}</o:body></o:document>'


def test_a_text_box_does_not_cut_the_sentence_that_it_is_anchored_in(word):
    box = "<txbxContent><p><r><t>Swarms</t></r></p></txbxContent>"
    files = [
        word(f"<p><r><t>Bees st</t></r><r>{box}</r><r><t>ay.</t></r></p><p><r><t>Wax.</t></r></p>"),
        flat_odt("<t:p>Bees st<frame><text-box><t:p>Swarms</t:p></text-box></frame>ay.</t:p><t:p>Wax.</t:p>"),
        r"{\rtf1 Bees st{\shp{\*\shpinst{\shptxt Swarms\par}}}ay.\par Wax.}",
    ]
    assert list(map(text_in, files)) == ["Bees stay.\nSwarms\nWax."] * 3


def test_a_deletion_that_opendocument_leaves_in_its_place():
    regions = '<t:changed-region t:id="a"><t:deletion/></t:changed-region><t:changed-region t:id="b"><t:insertion/>'
    change = '<t:change-start t:change-id="{0}"/>{1}<t:change-end t:change-id="{0}"/>'.format
    paragraph = f"<t:p>Bees {change('a', 'NOISE <t:span>NOISE</t:span>')}{change('b', 'stay')}.</t:p>"
    body = f"<t:tracked-changes>{regions}</t:changed-region></t:tracked-changes>{paragraph}"
    assert text_in(flat_odt(body)) == "Bees stay."


def test_the_xml_of_word_2003():
    note = '<annotation w:type="Word.{}"><content><r><t>{}</t></r></content></annotation>'.format
    runs = note("Comment", "NOISE") + note("Insertion", "Bees") + note("Deletion", "NOISE")
    runs += "<r><footnote><p><r><t>A note.</t></r></p></footnote></r><r><t> stay.</t></r>"
    body = f"<p>{runs}</p><sectPr><hdr><p><r><t>NOISE</t></r></p></hdr></sectPr>"
    assert text_in(f"<wordDocument {WORD}><body>{body}</body></wordDocument>") == "Bees stay.\nA note."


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
        (rb"{\fonttbl{\f0 Arial CE;}{\f1 Arial Cyr;}}\f0 v\'e8ely \f1 \'cc\'e5\'e4", "včely Мед"),
        (rb"\ansi\deflang1049 \'cc\'e5\'e4", "Мед"),
        (rb"\ansi\ansicpg1252\deflang1049 caf\'e9", "café"),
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
        ("<html>U\u2009R\u2009T\u2009E\u2009I\u2009L", "URTEIL"),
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
        *(numbered(form.format) for form in ("2.{} {}", "2-{} {}", "line {} {}")),
        [*map(str, range(1, 29)), *BILL],
        [*map(str, range(1, 11)), *BILL],
    ],
)
@pytest.mark.parametrize("format", ["text", "html", "pdf"])
def test_line_numbers_go(make, lines, format):
    text = "\n".join(lines)
    data = {"text": text, "html": f"<html><pre>{text}</pre>"}.get(format) or make.pdf(text.split("\n"))
    assert words_in(data) == " ".join(BILL)


def test_line_numbers_go_from_a_bill_in_capitals():
    assert words_in("\n".join(numbered("{} {}".format)).upper()) == " ".join(BILL).upper()


@pytest.fixture(params=["html", "xml", "docx", "odt", "rtf"])
def paragraphs(request, word):
    """Makes a file in which each line is a paragraph, as in one that was converted from a PDF."""
    whole, paragraph = {
        "html": ("<html>{}".format, "<p>{}</p>"),
        "xml": ("<law>{}</law>".format, "<p>{}</p>"),
        "docx": (word, "<p><r><t>{}</t></r></p>"),
        "odt": (flat_odt, "<t:p>{}</t:p>"),
        "rtf": (r"{{\rtf1 {}}}".format, r"{}\par "),
    }[request.param]
    return lambda lines: whole("".join(map(paragraph.format, "\n".join(lines).split("\n"))))


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("form", ["{0} {1}", "{1} {0}", "{0}\n{1}"])
def test_typed_line_numbers_go(paragraphs, form, step):
    lines = numbered(lambda number, line: line if number % step else form.format(number, line))
    assert text_in(paragraphs(lines)).split("\n") == BILL


def test_tables_keep_their_numbers(paragraphs):
    goods = [
        "honey in the comb, whether or not it is packed for retail sale",
        "beeswax",
        "queens with their attendants",
    ]
    goods += ["hives, frames and other equipment that has been in contact with bees", "pollen and royal jelly"]
    rows = [cell for number, name in enumerate(goods * 2, 1) for cell in (str(number), name)]
    for lines in (rows, [SENTENCE, *map(str, range(1, 32))]):
        assert text_in(paragraphs(lines)).split("\n") == lines


@pytest.mark.parametrize("form", ["{0} {1}", "{1} {0}", "{0}\n{1}"])
def test_a_law_reports_margin_letters_go(make, form):
    lines = numbered(lambda number, line: line if number % 2 else form.format(" ABCDEFG"[number // 2], line))
    assert words_in(make.pdf("\n".join(lines).split("\n"))) == " ".join(BILL)


def test_the_letters_of_recitals_stay(make):
    lines = [
        line for letter in "ABCDEFG" for line in (f"{letter} Every keeper of bees is bound to tell the", *BILL[2:4])
    ]
    assert words_in(make.pdf(lines)) == " ".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{number} {SENTENCE}" for number in range(1, 12)),
        "\n".join(f"{number} " + "\n".join(["Every keeper is bound to tell", *BILL[1:4]]) for number in range(1, 9)),
        "\n".join(f"2.{number} the keeper shall warn every grower whose orchard is near;" for number in range(1, 12)),
        "\n".join(f"{number} hives" for number in range(1, 12)),
        "\n".join(f"Rules on the keeping of bees, in Article {number}" for number in range(1, 12)),
        "\n".join([SENTENCE, "Rank", *map(str, range(1, 21)), SENTENCE]),
        "A caller may dial *611 for help.",
        "Sections *38* and *39(a)* apply.",
        "See 2031 WL 123, at *3, and again at *4. It costs 2*3 or 2*4, or **5** and **6**.",
    ],
)
def test_numbers_of_the_law_stay(text):
    assert text_in(text) == text


def test_page_marks_go_from_plain_text():
    assert text_in("unfair *412 dismissal, no consul*413tation and [**9] no pay") == (
        "unfair dismissal, no consultation and no pay"
    )


@pytest.mark.parametrize("mark", [" [page{}] ", " [S. {}] ", " [410 U.S. 113, {}] ", " ∗{} ", "\nPage 410 U. S. {}\n"])
def test_page_marks_of_other_publishers(mark):
    assert words_in(f"unfair{mark.format(114)}dismissal and{mark.format(115)}no pay") == "unfair dismissal and no pay"


ENTRY = '<a href="/act/{0}">Honey Order 20{0} (No. {0})</a>'


@pytest.mark.parametrize(
    "build",
    [
        f"<ul><li>{ENTRY}</li></ul>",
        f"<dl><dt>{ENTRY}</dt><dd>{SENTENCE}</dd></dl>",
        '<div><p><a href="/{0}">BienG</a><br>Gesetz über die Haltung von Bienen</p></div>',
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
        ("<?xml version='1.0'?><opinion><para>Bees stay.</para><para>Wax.</para></opinion>", "Bees stay.\nWax."),
        ("<al>Bees stay.</al><al>Wax.</al>", "Bees stay.\nWax."),
        (r"{\rtf1{\fonttbl{\f0 Arial;}}Bees stay.\par}", "Bees stay."),
        ("The report has the form <hive>7</hive>", None),
        ("Smith &amp; Sons", "Smith & Sons"),
        ("if a <b and c> d, R&D; <name> signs", None),
    ],
)
def test_markup_in_a_field(field, text):
    assert without_markup(field) == (text or field)
