"""Parsers that had no part in writing what they read."""

import csv
import io

import html5lib
import openpyxl
import pymarc
import rdflib


def table(data, format):
    if format == "xlsx":
        header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows()
        assert not any(cell.data_type == "f" or cell.hyperlink for row in rows for cell in row)
        return [{name.value: cell.value or "" for name, cell in zip(header, row, strict=True)} for row in rows]
    assert data.startswith(b"\xef\xbb\xbf")
    separator = {"csv": ",", "csv-semicolon": ";", "tsv": "\t"}[format]
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))
    assert not any(
        cell.lstrip().startswith(("=", "+", "-", "@")) for row in rows for cell in row.values() if cell != "-"
    )
    return rows


def page(data):
    return html5lib.HTMLParser(html5lib.getTreeBuilder("lxml"), strict=True, namespaceHTMLElements=False).parse(data)


def graph(data):
    return rdflib.Graph().parse(data=data, format="turtle")


def marc(data):
    return pymarc.parse_xml_to_array(io.BytesIO(data), strict=True)
