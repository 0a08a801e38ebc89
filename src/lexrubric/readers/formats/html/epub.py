"""E-books, as several official portals offer their laws: web pages in a zip, with a list that gives their order."""

import posixpath
from urllib.parse import unquote

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.decoding import decode
from lexrubric.readers.formats.html.reader import fragment_text
from lexrubric.readers.formats.markup import part_tree
from lexrubric.readers.formats.office.package import Package


def parse_epub(data: bytes) -> Document:
    package = Package(data)
    if "META-INF/rights.xml" in package.names:
        raise InputError("an e-book with copy protection. Download the document in another format.", code="encrypted")
    listing = part_tree(package.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    book = part_tree(package.read(listing))
    parts = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(listing), unquote(item.get("href", ""))))
        for item in book.iter("{*}item")
    }
    sheets = "".join(
        decode(sheet) for name in parts.values() if name.endswith(".css") and (sheet := package.read(name))
    )
    pages = (package.read(parts[page.get("idref")]) for page in book.iter("{*}itemref"))
    return Document("\n".join(filter(None, (fragment_text(page, sheets) for page in pages))))
