"""Telling a file's format from its first bytes."""

import binascii
import re

from lexrubric.errors import InputError

HEAD_BYTES = 1 << 16

_SIGNATURES = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ\0": "lzma",
    b"BZh91AY": "bz2",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
    b"\xd0\xcf\x11\xe0": "ole",
    b"{\\rtf": "rtf",
    b"\xef\xbb\xbf{\\rtf": "rtf",
}
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a")
_OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")
_TAR_SIGNATURE = slice(257, 263)
_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")  # the object identifier that opens a CMS envelope

# Patterns stay strings here: `re` compiles each when first used, and a plain text needs few of them.
_ROOT = r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!(?i:doctype)[^>\[]*(?:\[.*?\]\s*)?>)*+<([A-Za-z_][\w.:-]*)(?=[\s/>])"
_HTML_TAG = r"(?i)</(?:p|div|td|li|h[1-6]|span|font)>|<br ?/?>"
_HTML_ROOTS = {"html", "head", "body", "meta", "link", "script", "style", "title", "div", "p", "table", "span", "pre"}
_HTML_ROOTS |= {"h1", "h2", "h3", "a", "b", "br", "center", "font", "article", "section", "main", "ul", "ol"}


def binary_format(head: bytes) -> str | None:
    """The format that the signature names. Raises InputError for one that is known and holds no text."""
    for signature, format in _SIGNATURES.items():
        if head.startswith(signature):
            return format
    if _SIGNED_DATA in head[:20] or _is_armoured(head):
        return "p7m"
    if b"%PDF-" in head[:1024] and re.search(rb"(?m)^\W{0,4}%PDF-\d\.\d", head[:1024]):
        return "pdf"
    if head.startswith(_IMAGES):
        raise InputError("an image, with no text to read. Run OCR first, for example with ocrmypdf.")
    if head.startswith(_OTHER_ARCHIVES) or head[_TAR_SIGNATURE] in (b"ustar\0", b"ustar "):
        raise InputError("a kind of archive that is not read. Unpack it, or pack it as zip.")
    return None


def _is_armoured(head: bytes) -> bool:
    if head.startswith((b"-----BEGIN PKCS7", b"-----BEGIN CMS")):
        return True
    return head.startswith(b"MI") and bool(re.match(rb"[\w+/]{28}", head)) and _SIGNED_DATA in _unarmour(head[:28])


def _unarmour(data: bytes) -> bytes:
    return binascii.a2b_base64(data.replace(b"_", b"/"))


def plain_format(head: bytes) -> str | None:
    """Markup and JSON can mostly be told without knowing the encoding."""
    format = text_format(head[:4096].decode("latin-1"), "")
    return format if format in ("html", "xml", "json") and b"\0" not in head[:4096] else None


def text_format(head: str, name: str) -> str:
    """One of html, mhtml, xml, json and text. Tables are told from text by `delimited.separator_of`."""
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
    elif "multipart/related" in start[:1000] and "MIME-Version:" in start[:1000]:
        return "mhtml"
    # A corpus whose first line is broken is still a corpus.
    if '\n{"' in start and (".jsonl" in name.lower() or '\n{"' in start[start.index('\n{"') + 1 :]):
        return "json"
    return "json" if start.startswith(("{", "[")) and ".json" in name.lower() else "text"


def is_html_fragment(head: str) -> bool:
    """Text cut from a web page, with tags at the ends of its lines. A law that quotes a tag or two is not."""
    return head.count("<") > 2 and len(re.findall(_HTML_TAG, head)) > max(2, head.count("\n") // 4)
