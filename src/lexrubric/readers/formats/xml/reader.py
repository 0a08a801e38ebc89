"""XML: telling its vocabulary, and handing the tree to the reader of that."""

import codecs
import re

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.decoding import as_utf8
from lexrubric.readers.formats.error_pages import error_page, only_metadata
from lexrubric.readers.formats.html.reader import parse_html
from lexrubric.readers.formats.markup import decoded_tree, xml_tree
from lexrubric.readers.formats.office.docx import read_word
from lexrubric.readers.formats.office.odt import read_odt
from lexrubric.readers.formats.trees import first, line_of, local_name
from lexrubric.readers.formats.xml.akn import read_akn
from lexrubric.readers.formats.xml.formex import is_formex, read_formex, text_in_force
from lexrubric.readers.formats.xml.national import read_national

_ERROR_ROOTS = frozenset("error errors fault exception exceptionreport errorresponse".split())
_NOTICE_ROOTS = frozenset("notice rdf sparql feed rss urlset oai-pmh searchretrieveresponse schema dc mods".split())


def parse_xml(*parts: bytes) -> Document:
    root = decoded_tree(data := as_utf8(parts[0]))
    name = local_name(root).lower()
    if name in _ERROR_ROOTS or (name == "envelope" and b"Fault>" in data):
        raise error_page(line_of(root))
    if name in _NOTICE_ROOTS or "/MARC21/" in root.tag:
        raise only_metadata()
    if root.tag == "PUBLICATION" or root.find("BIB.DOC") is not None or root.find("FMX") is not None:
        raise InputError(
            "a Formex wrapper, which is metadata with no legal text. Give the act's own file, or the whole zip.",
            code="only-metadata",
        )
    if name == "akomantoso":
        return read_akn(root, data)
    if is_formex(root):
        if root.tag.startswith("CONS.") and b'"DELETED"' in data:
            root = text_in_force(data)
        return read_formex([root, *map(xml_tree, parts[1:])])
    if name == "html":
        return parse_html(re.sub(rb"(</?)\w+:", rb"\1", codecs.BOM_UTF8 + data))
    if name == "worddocument" or root.tag.endswith("xmlPackage}package"):
        return read_word(list(root.iter("{*}body", "{*}footnotes", "{*}endnotes")), first(root, "styles"))
    if "opendocument" in root.tag:
        if root.find("{*}body/{*}spreadsheet") is not None:
            raise InputError("a spreadsheet in flat XML. Save it as ODS or XLSX.", code="unsupported-format")
        return read_odt(root)
    return read_national(root, data)
