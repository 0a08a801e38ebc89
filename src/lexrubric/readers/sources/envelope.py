"""Signed .p7m envelopes (CMS, CAdES). The signature is not verified."""

import base64
import re

from asn1crypto import cms

from lexrubric.errors import InputError


def signed_content(data: bytes) -> bytes:
    try:
        if not data.startswith(b"\x30"):  # with which DER opens
            data = base64.b64decode(re.sub(rb"-----[A-Z0-9 #]+-----", b"", data))
        envelope = cms.ContentInfo.load(data)
        if "enveloped" in envelope["content_type"].native:
            raise InputError("an encrypted envelope. Open it and save the document in it.", code="encrypted")
        content = envelope["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError("a damaged signed envelope. Download or copy it again.", code="damaged") from error
    if not isinstance(content, bytes):
        raise InputError("a signature without its document. Give the file that was signed.", code="empty")
    return content
