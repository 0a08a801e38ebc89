"""Exports in XML that hold one element for each document, with one element inside it for each field."""

import re
from collections.abc import Iterator
from itertools import islice

from lexrubric.document import Document, Failure
from lexrubric.readers.origin import Columns, Origin

# The parts of one act have other names, such as "article" or "item".
_RECORDS = frozenset(b"row record result doc document decision case judgment judgement act law".split())
_START_TAG = re.compile(rb"<(?:[\w.-]++:)?([A-Za-z][\w.-]*+)")
_TAGS_ABOVE = 8  # the root, wrappers, and a few totals


def read_xml_records(data: bytes, origin: Origin, columns: Columns) -> Iterator[Document | Failure] | None:
    """None for XML that is one document, which nearly always shows in its first tags."""
    tags = (tag[1] for tag in islice(_START_TAG.finditer(data, 0, 4096), 1, _TAGS_ABOVE))
    if b"akomaNtoso" in data[:4096] or not (name := next((tag for tag in tags if tag.lower() in _RECORDS), None)):
        return None
    from lexrubric.readers.corpora.nesting import KeyedRecords
    from lexrubric.readers.corpora.records import Layout
    from lexrubric.readers.formats.html.reader import element_text
    from lexrubric.readers.formats.markup import xml_tree
    from lexrubric.readers.formats.trees import local_name

    if (first := next(xml_tree(data).iterdescendants(f"{{*}}{name.decode()}"), None)) is None:
        return None
    elements = [first, *first.itersiblings(first.tag)]
    # Solr and MySQL give a field's name as an attribute.
    fields = [{field.get("name") or local_name(field): field for field in element} for element in elements]
    layout = Layout([*first.attrib, *fields[0]], columns)
    if len(elements) < 2 or not (layout.path or (layout.texts and (layout.id or layout.title or columns.text))):
        return None
    for field in first.getparent().iterdescendants():
        field.tag = local_name(field)
    records = [
        {**element.attrib, **{key: element_text(field) for key, field in own.items()}}
        for element, own in zip(elements, fields, strict=True)
    ]
    return KeyedRecords(columns).documents(records, origin.id, origin.source, whole_file=True)
