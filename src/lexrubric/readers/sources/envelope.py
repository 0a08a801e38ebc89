"""Signed .p7m envelopes (CMS, CAdES). The signature is not verified."""

import base64
import re

from asn1crypto import cms

from lexrubric.errors import InputError


def signed_content(data: bytes) -> bytes:
    try:
        if not data.startswith(b"\x30"):  # with which DER opens
            data = base64.b64decode(re.sub(rb"-----[A-Z0-9 ]+-----", b"", data))
        content = cms.ContentInfo.load(data)["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError("a damaged signed envelope. Download or copy it again.") from error
    if not isinstance(content, bytes):
        raise InputError("a signature without its document. Give the file that was signed.")
    return content
