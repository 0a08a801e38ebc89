"""E-mails, signed messages, and files with a password."""

import base64
from email.message import EmailMessage

import pytest

from lexrubric.readers import read_all_bytes, read_bytes


def mail(text, *attachments, charset="utf-8"):
    message = EmailMessage()
    message["From"], message["Subject"] = "clerk@example.org", "For indexing"
    message.set_content(text, charset=charset, cte="quoted-printable")
    for name, content in attachments:
        if isinstance(content, EmailMessage):
            message.add_attachment(content, filename=name)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def read(data):
    return {item.id: getattr(item, "text", None) or item.code for item in read_all_bytes(bytes(data), "m.eml")}


def test_attachments_are_the_documents_and_the_cover_note_is_not(act):
    message = mail("Please index these.", ("règlement.docx", act.files["docx"]), ("a.txt", b"Wax."), ("a.txt", b""))
    message.add_attachment(b"\x89PNG\r\n\x1a\n", "image", "png", filename="logo.png")
    message.add_attachment(b"signature", "application", "pkcs7-signature", filename="smime.p7s")

    assert read(message) == {
        "m.eml/règlement.docx": read_bytes(act.files["docx"], "act").text,
        "m.eml/a.txt": "Wax.",
        "m.eml/3-a.txt": "empty",
    }


def test_a_message_is_a_document_if_it_is_alone_or_long():
    assert read(mail("Żółć już.", charset="iso-8859-2")) == {"m.eml": "Żółć już.\n"}
    assert list(read(mail("Bees stay. " * 300, ("a.txt", b"Wax.")))) == ["m.eml/a.txt", "m.eml"]


def test_forwarded_messages_and_mailboxes():
    inner = mail("See this.", ("a.txt", b"Wax."))
    assert read(mail("Forwarded.", ("first.eml", inner), ("daticert.xml", b"<a/>"))) == {
        "m.eml/first.eml/a.txt": "Wax."
    }
    assert list(read((b"From clerk Tue Mar  4 2031\n" + bytes(inner)) * 2)) == ["m.eml/1/a.txt", "m.eml/2/a.txt"]


def test_a_memorandum_is_no_email():
    memo = "From: The Minister\nTo: All inspectors\nSubject: Bees\n\nBees stay."
    assert read(memo.encode()) == {"m.eml": memo}


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"\r\n\n"])
def test_signed_in_every_wrapping(make, act, start):
    content = act.files["docx"]
    armoured = base64.encodebytes(make.sign(content))
    smime = (
        b'Content-Type: application/x-pkcs7-mime; name="smime.p7m"\nContent-Transfer-Encoding: base64\n\n' + armoured
    )
    for data in (armoured, make.sign(content, "PEM"), smime):
        assert read(start + data) == read(content)
    clear_signed = make.sign(b"Bees stay.", "SMIME", detached=True, text=True)
    assert read(start + clear_signed) == {"m.eml": "Bees stay."}


def test_a_signed_container_gives_its_documents(make):
    files = {"mimetype": "application/vnd.etsi.asic-e+zip", "a.txt": "Wax.", "META-INF/signatures0.xml": "<a/>"}
    assert read(make.zip(files)) == {"a.txt": "Wax."}


@pytest.mark.parametrize("part", ["content.xml", "encrypted-package"])
def test_an_opendocument_file_with_a_password_is_called_that(make, part):
    manifest = f'<manifest><file-entry full-path="{part}"><encryption-data/></file-entry></manifest>'
    files = {"mimetype": "application/vnd.oasis.opendocument.text", part: b"\x9c\0", "META-INF/manifest.xml": manifest}
    assert read(make.zip(files)) == {"m.eml": "encrypted"}


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Content-Type: text/plain; format=flowed", "Bees stay in \nthe café."),
        ("Content-Type: text/plain; format=flowed; delsp=yes", "Bees stay in t \nhe café."),
        ("Content-Transfer-Encoding: quoted-printable", "Bees stay in t=\nhe caf=C3=A9."),
        ("Content-Transfer-Encoding: base64 ", base64.b64encode("Bees stay in the café.".encode()).decode()),
    ],
)
def test_lines_that_a_mail_program_broke_are_joined(header, body):
    (document,) = read_all_bytes(f"From: a@example.org\n{header}\n\n{body}".encode(), "mail")
    assert document.text == "Bees stay in the café."


def test_an_email_from_before_mime_loses_its_headers():
    mail = b"From: clerk@example.org\nSubject: Bees\nDate: Tue, 4 Mar 2031 10:00:00 +0100\n\nBees shall stay.\n"
    assert read_bytes(mail, "act").text.strip() == "Bees shall stay."
