"""What is read through Tesseract and LibreOffice, with the real programs and without them."""

import io
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import docx
import pypdfium2
import pytest
from support import SHARED, json_lines, needs_shared, run_cli

import lexrubric
from lexrubric.errors import InputError
from lexrubric.readers import read_bytes

FIXTURES = Path(__file__).parent / "fixtures"
PACKS = subprocess.run(["tesseract", "--list-langs"], capture_output=True).stdout if shutil.which("tesseract") else b""
needs_tesseract = pytest.mark.skipif(b"deu" not in PACKS, reason="needs Tesseract with German")
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")

GERMAN = [
    "Gesetz über die Haltung von Bienen",
    "Wer Bienen hält, hat jeden Bienenstand bis zum ersten April der Behörde anzuzeigen.",
    "Für getötete Völker wird eine Entschädigung gewährt, wenn die Meldung recht-",
    "zeitig war und die Größe des Standes aus den Büchern hervorgeht.",
]
READ = "Für getötete Völker wird eine Entschädigung gewährt, wenn die Meldung rechtzeitig war und die Größe"


@pytest.fixture(scope="module")
def picture(make):
    return pypdfium2.PdfDocument(make.pdf(GERMAN))[0].render(scale=4, crop=(0, 700, 150, 0)).to_pil().convert("L")


def saved(picture, format, **options):
    picture.save(stream := io.BytesIO(), format, **options)
    return stream.getvalue()


def joined(*files):
    whole = pypdfium2.PdfDocument.new()
    for file in files:
        whole.import_pages(pypdfium2.PdfDocument(file))
    whole.save(stream := io.BytesIO())
    return stream.getvalue()


@needs_tesseract
@pytest.mark.parametrize("format", ["PDF", "PNG"])
def test_a_scan_is_read_in_its_own_language(picture, format):
    document = read_bytes(saved(picture, format, resolution=288), "scan")

    assert (document.title, READ in document.text) == (GERMAN[0], True)
    assert "OCR" in document.notes[0]


def pasted(picture, format, make, stamp=""):
    png = saved(picture, "PNG")
    if format == "rtf":
        return rb"{\rtf1 %s{\pict\pngblip\picw9 %s}}" % (stamp.encode(), png.hex("\n", -64).encode())
    if format == "odt":
        content = f'<document><body><p>{stamp}<image href="Pictures/a.png"/></p></body></document>'
        kind = "application/vnd.oasis.opendocument.text"
        return make.zip({"mimetype": kind, "content.xml": content, "Pictures/a.png": png})
    document = docx.Document()
    document.add_paragraph(stamp).add_run().add_picture(io.BytesIO(png))
    document.save(stream := io.BytesIO())
    return stream.getvalue()


@needs_tesseract
@pytest.mark.parametrize(("format", "stamp"), [("docx", "Filed 4 March 2031"), ("odt", ""), ("rtf", "")])
def test_a_scan_that_is_pasted_into_a_document_is_read(picture, make, format, stamp):
    document = read_bytes(pasted(picture, format, make, stamp), "act")

    assert document.text.startswith(stamp) and READ in document.text
    assert (document.title, document.notes) == (GERMAN[0], ("OCR read its pictures, so the text may have mistakes.",))


def test_a_pasted_scan_without_tesseract(picture, make, monkeypatch):
    monkeypatch.setattr("lexrubric.readers.formats.ocr.is_installed", lambda: False)

    assert "Install Tesseract" in read_bytes(pasted(picture, "docx", make, "Filed"), "act").notes[0]
    with pytest.raises(InputError, match="Install Tesseract"):
        read_bytes(pasted(picture, "docx", make), "act")


@needs_tesseract
def test_only_scanned_pages_are_read_by_ocr_and_named(make, act, picture):
    scan = saved(picture, "PDF", resolution=288)
    document = read_bytes(joined(make.pdf(act.body), scan, make.pdf([], None)), "act")

    assert document.text.index("Growers") < document.text.index(READ)
    assert document.notes == (
        "OCR read page 2, so the text may have mistakes.",
        "any text on page 4 that is in a picture is missing. OCR found nothing legible there.",
    )


@needs_tesseract
def test_a_font_that_names_the_wrong_letters_is_read_by_ocr():
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas

    registerFont(TTFont("Vera", "Vera.ttf"))
    canvas = Canvas(stream := io.BytesIO(), pagesize=(595, 150), pageCompression=0, initialFontName="Vera")
    for number, line in enumerate(GERMAN):
        canvas.drawString(20, 120 - 16 * number, line)
    canvas.save()
    garbled = stream.getvalue().replace(b"> <00", b"> <E0")  # in the font's table of its letters

    document = read_bytes(garbled, "act")
    assert READ in document.text
    assert document.notes[0].startswith("OCR read page 1")


@needs_tesseract
def test_a_picture_with_no_text_is_refused(make):
    with pytest.raises(InputError, match="OCR finds no legible text") as refused:
        read_bytes(make.pdf(None), "act")
    assert refused.value.code == "scan"


@needs_libreoffice
def test_an_old_word_file_reads_as_the_new_one():
    old, new = (lexrubric.read(FIXTURES / "libreoffice" / f"act.{suffix}") for suffix in ("doc", "docx"))
    assert (old.title, old.text) == (new.title, new.text)


@needs_libreoffice
def test_an_old_word_file_fetches_no_linked_picture(tmp_path):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_HEAD = do_OPTIONS = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        picture = f'<img src="http://127.0.0.1:{server.server_port}/bee.png" width="50" height="50">'
        (tmp_path / "act.html").write_text(f"<html><p>Bees stay.</p>{picture}")
        options = [f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--infilter=HTML (StarWriter)"]
        subprocess.run(["soffice", *options, "--convert-to", "doc", "act.html"], cwd=tmp_path, check=True)
        while_saving = len(requests)
        document = lexrubric.read(tmp_path / "act.doc")
        server.shutdown()

    assert document.text == "Bees stay."
    assert len(requests) == while_saving > 0


def test_an_old_word_file_with_a_password_is_called_that():
    data = bytearray((FIXTURES / "libreoffice" / "act.doc").read_bytes())
    data[data.index(b"\xec\xa5") + 11] |= 1
    with pytest.raises(InputError, match="password"):
        read_bytes(bytes(data), "act.doc")


def test_without_the_programs_the_messages_say_what_to_install(tmp_path, make, act):
    (tmp_path / "a-scan.pdf").write_bytes(make.pdf(None, None))
    (tmp_path / "b-some-scans.pdf").write_bytes(make.pdf(act.body, None, [], None, None, None))
    shutil.copy(FIXTURES / "faults" / "pdf-garbled-font.pdf", tmp_path / "c.pdf")
    shutil.copy(FIXTURES / "faults" / "stamp-and-small-picture.pdf", tmp_path / "d.pdf")
    shutil.copy(FIXTURES / "libreoffice" / "act.doc", tmp_path / "e.doc")
    nowhere = dict.fromkeys(["PATH", "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"], str(tmp_path))

    done = run_cli("read", tmp_path, env=nowhere)

    (document,) = json_lines(done.stdout)
    assert "Growers" in document["text"]
    assert document["notes"][0].startswith("any text on pages 2, 4-6 that is in a picture is missing. Install Tesser")
    assert (done.stderr.count("Install Tesseract"), done.stderr.count("through LibreOffice")) == (4, 1)


@needs_shared
@needs_tesseract
@needs_libreoffice
def test_the_real_files():
    folder = SHARED / "documents"
    (entry,) = [entry for entry in json_lines((folder / "manifest.jsonl").read_text("utf-8")) if entry["kind"] == "doc"]
    old = lexrubric.read(folder / entry["file"])

    assert (old.title, entry["late_sentence"] in " ".join(old.text.split())) == (entry["title"], True)
    assert "allocates water rights" in lexrubric.read(folder / "pdf" / "scan-us-supreme-court-syllabus-en.pdf").text
