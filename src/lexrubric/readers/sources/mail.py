"""E-mails, and the S/MIME messages in which signed documents travel."""

import email
import email.policy
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from lexrubric.errors import InputError
from lexrubric.readers.origin import Member, Origin

_ENVELOPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_NO_DOCUMENTS = ("pkcs7-signature", "pgp-signature", "pgp-keys", "/calendar", "vcard", "delivery-status")
_RECEIPTS = ("daticert.xml", "segnatura.xml")  # what Italy's certified mail adds to a message
_COVER_NOTE = 2000  # characters; a longer message is a document even if it has attachments
_SCAN_BYTES = 30_000  # a smaller picture is a logo


def open_mail(data: bytes, origin: Origin) -> Iterator[Member]:
    """The attachments, and the message itself if it is more than a note that comes with them."""
    origin = origin.unwrapped()
    data = data.lstrip(b"\xef\xbb\xbf \r\n")
    if not re.search(rb"(?i)Transfer-Encoding:\s*binary", data):  # an editor may have padded the lines
        data = re.sub(rb"(?i)(\n|Transfer-Encoding: *[\w-]++)[ \t]++(?=\r?\n)", rb"\1", data)
    if data.startswith(b"From ") and len(mails := re.split(rb"(?m)^From \S+ .*\n(?=[\w-]+: )", data)[1:]) > 1:
        for number, mail in enumerate(mails, 1):  # a mailbox
            yield Member(replace(origin, given=False).member(str(number)), partial(io.BytesIO, mail))
        return
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        body = message.get_body(("html", "plain"))
        attachments = list(_attachments(message, body))
        text = b"" if body is None else _content(body)
    except InputError:
        raise
    except Exception as error:  # the library raises all kinds on broken headers
        raise InputError("a damaged e-mail. Save its attachment, or save it again.", code="damaged") from error
    names: set[str] = set()
    for number, (name, content) in enumerate(attachments, 1):
        is_all = len(attachments) == 1 and not text and (name is None or "from" not in message)
        name = name if name and name not in names else f"{number}{'-' + name if name else ''}"
        names.add(name)
        yield Member(origin if is_all else replace(origin, given=False).member(name), partial(io.BytesIO, content))
    if not attachments or len(b" ".join(re.sub(rb"(?s)<style.*?</style>|<[^<>]*>", b"", text).split())) > _COVER_NOTE:
        yield Member(origin, partial(io.BytesIO, text))


def _attachments(part: Any, body: Any) -> Iterator[tuple[str | None, bytes]]:
    kind, name = part.get_content_type(), part.get_filename()
    if kind == "multipart/encrypted":
        raise InputError("an encrypted e-mail. Open it and save its attachment.", code="encrypted")
    if kind == "message/rfc822":
        yield name, part.get_payload(0).as_bytes()
    elif kind.startswith("multipart/"):
        for inner in part.iter_parts():
            yield from _attachments(inner, body)
    elif part is not body and not kind.endswith(_NO_DOCUMENTS) and (name or "").lower() not in _RECEIPTS:
        content = _content(part)
        if kind.startswith("image/"):
            is_document = len(content) > _SCAN_BYTES and (part.is_attachment() or "content-id" not in part)
        else:  # a text with no name is the message once more, in another form
            is_document = bool(name) or part.is_attachment() or not kind.startswith("text/")
        if is_document:
            yield None if kind in _ENVELOPES and name == "smime.p7m" else name, content


def _content(part: Any) -> bytes:
    """Text is given with a mark of its encoding, since the message states that and the text does not."""
    content = part.get_payload(decode=True) or b""
    if part.get_content_type() in ("text/plain", "text/html") and part.get_content_charset() not in (None, "us-ascii"):
        text = part.get_content()
        content = (f"<html>{text}" if part.get_content_subtype() == "html" else text).encode("utf-8-sig", "replace")
    if str(part.get_param("format")).lower() == "flowed":  # a space at the end of a line says that it goes on
        content = re.sub(rb"(?<!\n--) \r?\n ?", b"" if str(part.get_param("delsp")).lower() == "yes" else b" ", content)
    return content
