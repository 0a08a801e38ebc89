"""Formats, proxies and certificates as institutions meet them. Every server here is the test's own."""

import io
import ssl
from datetime import UTC, datetime, timedelta

import docx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from eurlex import server
from eurlex.collecting import acts, gather, records
from eurlex.server import Answer, Cellar, Work, xhtml
from PIL import Image

from lexrubric.api.collecting import collect
from lexrubric.errors import InputError, UsageError
from lexrubric.eurlex import fetch_act

WORDING = "Member States shall inspect every consignment of honey."


def word_file(text=None):
    document = docx.Document()
    if text:
        document.add_paragraph(text)
    else:
        document.add_picture(io.BytesIO(picture("png")))
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def picture(format):
    Image.new("RGB", (600, 800), "white").save(saved := io.BytesIO(), format)
    return saved.getvalue()


def pdf_file(text):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(saved := io.BytesIO())
    canvas.drawString(72, 700, text)
    canvas.save()
    return saved.getvalue()


@pytest.mark.parametrize("negotiable", [True, False])
@pytest.mark.parametrize(
    "files",
    [
        lambda: {"xhtml": [xhtml(WORDING), xhtml('<img src="map.png"/>')]},
        lambda: {"html": [xhtml(WORDING), b"<html><body><img src=map.png></body></html>"]},
        lambda: {"pdfa1a": [pdf_file(WORDING), picture("pdf")]},
        lambda: {"docx": [word_file(WORDING), word_file()]},
        lambda: {"html_simpl": [xhtml(WORDING)]},
        lambda: {"xhtml_simpl": [xhtml(WORDING)]},
    ],
)
def test_an_act_is_collected_from_any_format_and_despite_an_annex_that_is_a_picture(tmp_path, files, negotiable):
    with Cellar([Work("32020R0001", files=files(), negotiable=negotiable)]) as cellar:
        gather(cellar, tmp_path)
    assert [record["text"].strip() for record in records(tmp_path)] == [WORDING]


@pytest.mark.parametrize(("status", "code"), [(500, "service-fault"), (403, "access-denied"), (407, "proxy-login")])
@pytest.mark.parametrize("failing", ["query", "download"])
def test_a_refusal_is_named_and_never_taken_for_a_missing_act(status, code, failing):
    def refuse(request, _):
        return Answer(status) if bool(request.query) == (failing == "query") else None

    with Cellar([], refuse) as cellar, pytest.raises(InputError, match=f"HTTP {status}") as refusal:
        fetch_act("32020R0001", endpoint=cellar.url)
    assert refusal.value.code == code


def test_an_act_whose_notice_fails_is_tried_again_and_not_called_unknown(tmp_path):
    with Cellar([], lambda request, _: None if request.query else Answer(500)) as cellar:
        summary = gather(cellar, tmp_path, celex="32020R0001")
    assert (summary.failed.total(), summary.skipped.total()) == (1, 0)


def test_a_proxy_that_refuses_the_tunnel(tmp_path, monkeypatch):
    monkeypatch.setattr(server._Handler, "do_CONNECT", server._Handler.do_GET, raising=False)
    with Cellar([], lambda *_: Answer(407)) as proxy:
        monkeypatch.setenv("https_proxy", proxy.url.replace("//", "//ann:hesló€@"))
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(InputError, match="proxy wants a user name"):
            collect(tmp_path, years=[2020], endpoint=proxy.url.replace("http", "https"))
    assert len(proxy.log) == 1


def test_a_proxy_address_that_cannot_be_read_shows_no_password(tmp_path, monkeypatch):
    with Cellar([]) as cellar:
        monkeypatch.setenv("https_proxy", "http://ann:secret@127.0.0.1:port")
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(UsageError, match="proxy's address") as refusal:
            collect(tmp_path, years=[2020], endpoint=cellar.url.replace("http", "https"))
    assert "secret" not in str(refusal.value)


def test_an_untrusted_certificate_is_named(tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "127.0.0.1")])
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem = serialization.Encoding.PEM
    (both := tmp_path / "server.pem").write_bytes(
        certificate.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(both)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Cellar(acts(1)) as cellar:
        cellar._server.socket = context.wrap_socket(cellar._server.socket, server_side=True)
        with pytest.raises(InputError, match="certificate is not trusted") as refusal:
            collect(tmp_path / "corpus", years=[2020], endpoint=cellar.url.replace("http", "https"))
    assert refusal.value.code == "untrusted-certificate"
