"""Telling a file's format from its first bytes."""

import binascii
import re

from lexrubric.errors import InputError

HEAD_BYTES = 1 << 16
WORD_BODY = r"word/document\d?\.xml"

_SIGNATURES = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ\0": "lzma",
    b"BZh91AY": "bz2",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
    b"\xd0\xcf\x11\xe0": "ole",
    b"PAR1\x15": "parquet",
    **dict.fromkeys([b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a"], "image"),
}
_PADDING = b"\xef\xbb\xbf \t\r\n"  # a byte-order mark and blank lines
_OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")
_TAR_SIGNATURE = slice(257, 263)
_CMS = bytes.fromhex("06092a864886f70d0107")  # the object identifier that opens an envelope, less the byte for its kind

# Patterns stay strings here: `re` compiles each when first used, and a plain text needs few of them.
_ROOT = r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!(?i:doctype)[^>\[]*(?:\[.*?\]\s*)?>)*+<([A-Za-z_][\w.:-]*)(?=[\s/>])"
_MAIL_HEADER = r"(?:From \S+ .*\n)?(?:[A-Za-z][\w-]*+:.*+\n(?:[ \t]++\S.*+\n)*+)++"
_MAIL_FIELD = (
    r"(?im)^(?:MIME-Version: *1|Content-Type:\s*\w+/[\w.+-]+|Content-Transfer-Encoding:|Message-ID:\s*<"
    r"|Received: (?:from|by) )"
)
# A memorandum has "From" and "Date" too, but not with an address and a time zone.
_OLD_MAIL = r"(?ims)(?=.*^From:[^\n]*@)(?=.*^Date:[^\n]*:\d\d (?:[+-]\d{4}|GMT))"
_HTML_TAG = r"(?i)</(?:p|div|td|li|h[1-6]|span|font)>|<br ?/?>"
_HTML_ROOTS = {"html", "head", "body", "meta", "link", "script", "style", "title", "div", "p", "table", "span", "pre"}
_HTML_ROOTS |= {"h1", "h2", "h3", "a", "b", "br", "center", "font", "article", "section", "main", "ul", "ol"}


def binary_format(head: bytes) -> str | None:
    """The format that the signature names. Raises InputError for one that is known and holds no text."""
    for signature, format in _SIGNATURES.items():
        if head.startswith(signature):
            return format
    if (start := head.lstrip(_PADDING)).startswith(b"{\\rtf"):
        return "rtf"
    if _CMS in head[:20] or _is_armoured(start):
        return "p7m"
    if b"%PDF-" in head[:1024] and re.search(rb"(?m)^\W{0,4}%PDF-\d\.\d", head[:1024]):
        return "pdf"
    if head.startswith(_OTHER_ARCHIVES) or head[_TAR_SIGNATURE] in (b"ustar\0", b"ustar "):
        raise InputError("a kind of archive that is not read. Unpack it, or pack it as zip.", code="unsupported-format")
    return None


def is_image(data: bytes) -> bool:
    return any(data.startswith(signature) for signature, format in _SIGNATURES.items() if format == "image")


def _is_armoured(head: bytes) -> bool:
    if head.startswith((b"-----BEGIN PKCS7", b"-----BEGIN CMS", b"-----BEGIN SIGNED")):
        return True
    return head.startswith(b"MI") and bool(re.match(rb"[\w+/]{28}", head)) and _CMS in _unarmour(head[:28])


def _unarmour(data: bytes) -> bytes:
    return binascii.a2b_base64(data.replace(b"_", b"/"))


def old_office_format(data: bytes) -> str:
    """Either doc or xls. Office's old files are all one kind of container, told apart by the names of its streams."""

    def place(name: str) -> int:
        """Where the stream is listed. The entries of the list are 128 bytes long, and start with the name."""
        entries = (found.start() for found in re.finditer(re.escape(f"{name}\0".encode("utf-16-le")), data))
        return next((at for at in entries if at % 128 == 0), len(data))

    absent = len(data)
    if place("EncryptedPackage") < absent:
        raise InputError("an office file with a password. Open it and save a copy without one.", code="encrypted")
    if place("__properties_version1.0") < absent:
        raise InputError("an Outlook message. Save its attachment, or save it as .eml.", code="unsupported-format")
    # A file may embed one of the other kind, whose streams are listed after its own.
    word, excel = place("WordDocument"), min(place("Workbook"), place("Book"))
    if word == excel == absent:
        raise InputError("a kind of office file that is not read. Save it as DOCX or PDF.", code="unsupported-format")
    return "doc" if word < excel else "xls"


def plain_format(head: bytes) -> str | None:
    """Markup, JSON and e-mails can mostly be told without knowing the encoding."""
    format = text_format(head[:4096].decode("latin-1"), "")
    return format if format in ("html", "xml", "json", "mail", "mhtml") and b"\0" not in head[:4096] else None


def text_format(head: str, name: str) -> str:
    """One of html, mhtml, mail, rtf, xml, json and text. Tables are told from text by `delimited.separator_of`."""
    start = head.lstrip()
    if start.startswith("<"):
        if root := re.match(_ROOT, start):
            if root[1].lower() in _HTML_ROOTS or "<!doctype html" in start[: root.end()].lower():
                return "html"
            if start[1] in "?!" or "</" in start or "/>" in start:
                return "xml"
        elif start.startswith(("<?xml", "<!")):
            return "xml" if start[1] == "?" else "html"
    elif start.startswith(("{", "[")) and re.match(r'(?:\[\s*)?\{\s*["}]', start):
        return "json"
    elif start.startswith("{\\rtf"):
        return "rtf"
    elif (
        ":" in start[:100]
        and (header := re.match(_MAIL_HEADER, re.sub("\r\n?", "\n", start)))
        and (re.search(_MAIL_FIELD, header[0]) or re.match(_OLD_MAIL, header[0]))
    ):
        return "mhtml" if re.search(r"(?im)^Content-Type:\s*multipart/related", header[0]) else "mail"
    # A corpus whose first line is broken is still a corpus.
    if '\n{"' in start and (".jsonl" in name.lower() or '\n{"' in start[start.index('\n{"') + 1 :]):
        return "json"
    is_named = re.search(r"(?i)\.jsonl?(?:\.(?:gz|xz|bz2))?$", name)
    return "json" if is_named and (start.startswith(("{", "[")) or re.search(r'\{\s*"', start)) else "text"


def is_html_fragment(head: str) -> bool:
    """Text cut from a web page, with tags at the ends of its lines. A law that quotes a tag or two is not."""
    return head.count("<") > 2 and len(re.findall(_HTML_TAG, head)) > max(2, head.count("\n") // 4)
