import base64
import gzip
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import OLD_LIBXML2, SHARED, needs_shared

import lexrubric
from lexrubric import Document, Failure
from lexrubric.errors import InputError
from lexrubric.readers import Columns, read_all_bytes, read_bytes

MARKUP = ["old-html", "journal-html", "consolidated-html", "portal-html", "national-html", "formex", "akn"]
FORMATS = [*MARKUP, "national-xml", "text", "mhtml", "formex-zip", "pdf", "docx", "odt", "rtf"]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_title_body_date_and_number(act, format):
    document = read_bytes(act.files[format], "misleading.csv.doc" if format != "text" else "act")

    assert (document.title, document.date, document.identifier) == (act.title, "2031-03-03", "32031R0012")
    assert " ".join(act.body) in " ".join(document.text.split())
    assert "NOISE" not in document.text


@pytest.mark.parametrize("format", [*MARKUP, "national-xml", "text"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "nfd", "crlf"])
def test_saving_a_file_another_way_changes_nothing(act, format, encoding):
    text = act.files[format].decode()
    if encoding in ("nfd", "crlf"):
        data = (unicodedata.normalize("NFD", text) if encoding == "nfd" else text.replace("\n", "\r\n")).encode()
    else:
        data = text.encode(encoding, "xmlcharrefreplace")

    assert read_bytes(data, "act") == read_bytes(act.files[format], "act")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Właściciel pasieki jest obowiązany zgłosić każde padnięcie pszczół właściwemu urzędowi.", "cp1250"),
        ("Ο μελισσοκόμος οφείλει να δηλώνει κάθε απώλεια μελισσιών στην αρμόδια αρχή του τόπου.", "cp1253"),
        ("Пчеларят е длъжен да уведоми компетентния орган за всяка загуба на пчелни семейства.", "cp1251"),
        ("L’apiculteur déclare à l’autorité compétente toute perte supérieure à 100 € – sans délai.", "cp1252"),
    ],
)
def test_code_pages(text, encoding):
    assert read_bytes(text.encode(encoding), "act").text == text


def test_the_language_is_detected_whatever_the_markup_says(act, tmp_path):
    (tmp_path / "act.html").write_bytes(act.files["national-html"])
    assert lexrubric.read(tmp_path / "act.html").lang == "en"


@pytest.mark.parametrize("format", ["pdf", "docx", "akn", "text"])
def test_signed_envelopes_and_compression_are_opened(act, make, format):
    content = act.files[format]
    wrapped = [
        make.sign(content),
        make.sign(content, "PEM"),
        base64.encodebytes(make.sign(content)),
        make.sign(make.sign(content)),
    ]
    for data in [*wrapped, gzip.compress(content)]:
        assert read_bytes(data, "act") == read_bytes(content, "act")


def test_a_formex_zip_is_one_act_with_its_annexes(act, make):
    annex = make.formex("ANNEX", ["ANNEX"], ["Sprays that may be used after dusk."])
    document = read_bytes(make.zip({"L_1.00.xml": annex, "L_1.01.xml": act.files["formex"]}), "act.zip")

    assert (document.id, document.title) == ("act.zip", act.title)
    assert document.text.index("Growers") < document.text.index("dusk") < document.text.index("A footnote.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"<html><body><noscript>Enable scripts</noscript><script>start()</script></body></html>", "JavaScript"),
        (b"<html><title>404 Not Found</title><body><h1>Not Found</h1><hr>nginx</body></html>", "error page"),
        (b"<html><title>Portal</title><p>The site is under maintenance until noon.</p></html>", "error page"),
        (b"<Error><Code>NoSuchKey</Code></Error>", "error page"),
        (b"503 Service Unavailable\n", "error page"),
        (b"<NOTICE><TITLE>Regulation on the protection of bees and of all other insects</TITLE></NOTICE>", "metadata"),
        (b"<record><year>2031</year><number>12</number></record>", "metadata"),
        (b'<html><meta name="WT.z_docID" content="32031R0012"><p>Dates and authors</p></html>', "metadata"),
        (b'<?xml version="1.0"?><ACT><P>cut off', "cut-off XML"),
        (b"%PDF-1.7\nnothing more", "damaged"),
        (b"PK\x03\x04 nothing more", "damaged"),
        (b"\x89PNG\r\n\x1a\n", "OCR"),
        (b"\xd0\xcf\x11\xe0".ljust(128, b"\0") + "EncryptedPackage\0".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0".ljust(128, b"\0") + "__properties_version1.0\0".encode("utf-16-le"), "Outlook"),
        (bytes(range(256)) * 8, "not a document"),
    ],
)
def test_what_is_not_a_legal_text_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=f"^upload: .*{cause}"):
        read_bytes(data, "upload")


def test_a_consolidated_formex_text_leaves_out_what_was_repealed():
    def amended(action, text):
        return f'<?CLG.MDFO ID="O{action}" IDREF="C" ACTION="{action}"?>{text}<?CLG.MDFC ID="C" IDREF="O{action}"?>'

    body = f"<P>Bees{amended('DELETED', ' and <HT>all</HT> wasps')} stay.</P>{amended('INSERTED', '<P>Wax too.</P>')}"
    assert (
        read_bytes(f"<CONS.ACT><CONS.DOC>{body}</CONS.DOC></CONS.ACT>".encode(), "act").text == "Bees stay.\nWax too."
    )


def test_a_consolidated_formex_text_needs_no_inner_document():
    assert read_bytes(b"<CONS.ACT><P>Bees stay.</P></CONS.ACT>", "act").text == "Bees stay."


def test_a_damaged_member_of_an_archive_fails_alone(make):
    archive = bytearray(make.zip({"a.txt": "Bees.", "b.txt": "Wax."}))
    archive[archive.index(b"PK\x01\x02") + 16] ^= 1  # the first member's checksum
    damaged, whole = read_all_bytes(bytes(archive), "acts.zip")

    assert (damaged.id, whole.text) == ("a.txt", "Wax.")
    assert "damaged" in damaged.cause


def test_a_character_that_is_cut_in_two_is_noted():
    text = "Les ruches déclarées à la mairie près du château."
    document = read_bytes(text.encode() * 3 + "é".encode()[:1], "act")

    assert document.text == f"{text * 3}\ufffd"
    assert document.notes[0].startswith("1 of its characters")


@pytest.mark.parametrize(
    "page",
    [
        "<html><body><p>Bees</p></body></html><p>stay.</p>",
        "<html><head><title>Site</title><main><section>Bees</section><section>stay.</section></main>",
        '<html><div id="powers-of-search">Bees</div><p>stay.</p>',
        '<?xml version="1.0"?><html><title/><p>Be<data>es</data></p><script src="a.js"/><p>stay.</p></html>',
    ],
)
def test_sloppy_html_loses_no_text(page):
    assert read_bytes(page.encode(), "act").text == "Bees\nstay."


def test_a_detached_signature_is_refused(make):
    with pytest.raises(InputError, match="without its document"):
        read_bytes(make.sign(b"text", detached=True), "act.p7s")


def test_a_name_never_reaches_the_file_system(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    assert read_bytes(b"given", str(tmp_path / "secret.txt")).text == "given"


def test_text_after_a_nested_block_keeps_its_place():
    page = b"<html><div>one<ul><li>two<br>three</li></ul>fo<b>ur</b>\x0b!</div>five<pre>six\nseven</pre></html>"
    four = ["four!"] if OLD_LIBXML2 else ["four", "!"]
    assert read_bytes(page, "page").text.split() == ["one", "two", "three", *four, "five", "six", "seven"]


@given(st.sampled_from(FORMATS), st.data())
def test_a_damaged_file_gives_a_document_or_a_failure(act, format, data):
    damaged = bytearray(act.files[format])
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(damaged)))
        damaged[at : at + data.draw(st.integers(0, 40))] = data.draw(st.binary(max_size=8))

    found = list(read_all_bytes(bytes(damaged), "act"))

    assert found
    for item in found:
        assert item.cause if isinstance(item, Failure) else item.text.encode() or item.title


WORDS = st.text(st.characters(categories=["Lu", "Ll", "Nd"], include_characters="<>&\"'"), min_size=1, max_size=9)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=8))
def test_inline_markup_never_splits_or_loses_a_word(pairs):
    from html import escape

    body = "".join(f"<p>{escape(start)}<i>{escape(end)}</i></p>" for start, end in pairs)
    expected = [unicodedata.normalize("NFC", start + end) for start, end in pairs]
    for page in (f"<html>{body}</html>", f"<akomaNtoso><act><body>{body}</body></act></akomaNtoso>"):
        assert read_bytes(page.encode(), "act").text.split("\n") == expected


@needs_shared
def test_the_real_files():
    folder, titles = SHARED / "documents", []
    for entry in map(json.loads, (folder / "manifest.jsonl").read_text(encoding="utf-8").splitlines()):
        columns = Columns(text=["core_holding"] if entry["kind"] == "table-csv" else [])
        if "scan" in entry["kind"] or entry["kind"] == "doc":  # test_programs has those that need another program
            continue
        found = list(lexrubric.read_all(folder / entry["file"], columns=columns))
        if not entry["has_legal_text"]:
            assert [type(item) for item in found] == [Failure], entry["file"]
            continue
        assert {type(item) for item in found} == {Document}, entry["file"]
        text = " ".join(" ".join(document.text for document in found).split())
        assert entry["late_sentence"] in text, entry["file"]
        assert entry.get("noise", "\0") not in text, entry["file"]
        titles += [entry["title"] == found[0].title] if entry["title"] else []
    assert sum(titles) >= 0.9 * len(titles)
