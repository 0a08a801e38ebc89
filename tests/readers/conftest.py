"""One invented act, saved in every format that is read."""

import datetime
import io
import zipfile
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

HEADING = ["COUNCIL REGULATION (EU) 2031/12", "of 3 March 2031", "on the protection of bees in orchards"]
BODY = [
    "THE COUNCIL OF THE EUROPEAN UNION,",
    "Whereas pollinators in the Rhône valley and around Málaga are dying of sprays used while trees are in flower,",
    "Article 1",
    "Growers shall warn every beekeeper within two kilometres before they spray an orchard.",
]


@dataclass(repr=False)
class Act:
    title: str
    body: list[str]
    files: dict[str, bytes]


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def pdf(*pages, **options):
    """Each page is a list of lines, or of (x, y, text); None is a scanned page."""
    from PIL import Image
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    stream = io.BytesIO()
    canvas = Canvas(stream, invariant=True, **options)
    for page in pages:
        canvas.setFontSize(9)
        if page is None:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 595, 840)
        for number, line in enumerate(page or ()):
            canvas.drawString(*(line if isinstance(line, tuple) else (40, 780 - 14 * number, line)))
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def docx():
    import docx

    document, stream = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "NOISE"
    for line in HEADING + BODY:
        paragraph = document.add_paragraph()
        paragraph.add_run(line[:5])
        paragraph.add_run(line[5:]).bold = True
    document.save(stream)
    return stream.getvalue()


def sign(content, encoding="DER", detached=False, text=False):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import pkcs7

    key, day = ec.generate_private_key(ec.SECP256R1()), datetime.datetime(2030, 1, 1)
    name = x509.Name.from_rfc4514_string("CN=test")
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, day, day).sign(key, hashes.SHA256())
    options = [
        pkcs7.PKCS7Options.Text if text else pkcs7.PKCS7Options.Binary,
        *[pkcs7.PKCS7Options.DetachedSignature] * detached,
    ]
    builder = pkcs7.PKCS7SignatureBuilder().set_data(content).add_signer(certificate, key, hashes.SHA256())
    return builder.sign(getattr(serialization.Encoding, encoding), options)


def each(tag, lines, attributes=""):
    return "".join(f"<{tag}{attributes}>{line}</{tag}>" for line in lines)


def formex(root="ACT", heading=HEADING, body=BODY):
    text = each("P", body).replace("beekeeper", '<HT TYPE="BOLD">bee</HT>keeper<NOTE><P>A footnote.</P></NOTE>')
    return (
        f'<?xml version="1.0"?><{root}><BIB.INSTANCE><DOCUMENT.REF FILE="L_1.doc.xml"><COLL>NOISE</COLL></DOCUMENT.REF>'
        f'<DATE ISO="20310303">20310303</DATE></BIB.INSTANCE><TITLE><TI>{each("P", heading)}'
        f"<P>(Text with EEA relevance)</P></TI></TITLE>{text}</{root}>"
    )


@pytest.fixture(scope="session")
def act():
    title, body, everything = " ".join(HEADING), each("p", BODY), each("p", HEADING + BODY)
    journal = (
        '<table><tr><td><p class="oj-hd-ti">NOISE</p></td></tr></table>'
        + each("p", HEADING, ' class="oj-doc-ti"')
        + body
    )
    opendocument = "urn:oasis:names:tc:opendocument:xmlns"
    files = {
        "text": "\n".join(HEADING + BODY),
        "old-html": f'<html><head><title>EUR-Lex - 32031R0012 - EN</title><meta name="DC.subject" content="NOISE">'
        f'<meta name="DC.title" content="EUR-Lex - 32031R0012 - EN"><meta name="DC.description" content="{title}">'
        f'</head><body><div id="banner">NOISE</div><div id="TexteOnly">{body}</div></body></html>',
        "journal-html": f'<?xml version="1.0"?><html><head><script src="a.js"/></head><body>{journal}</body></html>',
        "consolidated-html": "<html><body><p>02031R0012 — EN — 01.01.2032 — 001.001</p><hr/><p>NOISE</p><hr/>"
        f"<p>▼B</p>{everything.replace('every', '►M1 every ◄')}</body></html>",
        "portal-html": '<html><head><meta name="WT.z_docID" content="32031R0012"></head><body><p>NOISE</p>'
        f'<div id="document1">{journal}</div></body></html>',
        "national-html": '<!doctype html><html lang="fr"><style>NOISE</style><header>NOISE</header><nav>NOISE</nav>'
        '<ul><li><a href="/">NOISE</a><li><a href="/">NOISE</a></ul><div class="has-sidebar">'
        f'<div class="cookie-bar">NOISE</div>{everything}</div><footer>NOISE</footer>',
        "mhtml": 'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n\n'
        f"<html>{everything}</html>\n--b--\n",
        "formex": formex(),
        "formex-zip": zipped({"L_1.doc.xml": "<DOC>NOISE</DOC>", "L_1.01.xml": formex(), "L_1.tif": "II*\0"}),
        "akn": '<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><act><meta><notes>NOISE</notes>'
        f"</meta><preface><longTitle>{each('p', HEADING)}</longTitle></preface>"
        f"<body>{body.replace('every', '<del>NOISE</del><ins>ev</ins>ery')}</body></act></akomaNtoso>",
        "national-xml": f"<wet><metadata><title>{title}</title><subject>NOISE</subject></metadata>"
        f"{each('lid', BODY).replace('beekeeper', '<begrip>beekeeper</begrip>')}</wet>",
        "pdf": pdf(["L 7/1 EN Official Journal of the European Union NOISE 4.3.2031", *HEADING, *BODY]),
        "docx": docx(),
        "odt": zipped(
            {
                "mimetype": "application/vnd.oasis.opendocument.text",
                "content.xml": f'<o:document-content xmlns:o="{opendocument}:office:1.0" '
                f'xmlns="{opendocument}:text:1.0">'
                f"<o:body><o:text><tracked-changes><p>NOISE</p></tracked-changes>{everything.replace('y b', 'y<s/>b')}"
                "</o:text></o:body></o:document-content>",
            }
        ),
        "rtf": r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 NOISE;}}"
        + r"\par ".join(HEADING + BODY).replace("ô", r"\'f4").replace("á", r"\u225?")
        + "}",
    }
    files = {name: content.encode() if isinstance(content, str) else content for name, content in files.items()}
    return Act(title, BODY, files)


@pytest.fixture(scope="session")
def make():
    return SimpleNamespace(zip=zipped, pdf=pdf, formex=formex, sign=sign)
