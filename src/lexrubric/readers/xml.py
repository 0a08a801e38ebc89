"""XML: telling its vocabulary, and one general reader for the national ones."""

import re

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.readers.dates import stated_date
from lexrubric.readers.formex import is_formex, read_formex, text_in_force
from lexrubric.readers.identifiers import CELEX, ECLI
from lexrubric.readers.plain import error_page
from lexrubric.readers.trees import Element, drop, line_of, local_name, take_notes, text_of, unwrap, xml_tree


def _names(names: str) -> list[str]:
    return names.split()


# All names are in lower case, without a namespace.
_ERROR_ROOTS = _names("error errors fault exception exceptionreport errorresponse")
_NOTICE_ROOTS = _names("notice rdf sparql feed rss urlset oai-pmh searchretrieveresponse schema dc mods")
_METADATA = frozenset(
    _names(
        "meta metadata meta-data metadaten metadatos metadati metadane metadonnees metagegevens rdf teiheader status "
        "analisis liens versions structure_txt sommaire style script identifiers commentaries keywords classification "
        "bwb-inputbestand bwb-wijzigingen redactionele-correcties metadata-eli doknr gertyp gerort spruchkoerper "
        "entsch-datum doktyp region identifier coverage language publisher accessrights"
    )
)
_HEADINGS_IN_METADATA = ("enbez", "titel", "gliederungsbez", "gliederungstitel")  # in German federal law
_INLINE = frozenset(
    _names(
        "a b i u em strong span sup sub emphasis nadruk extref intref term citation citationsubref internallink "
        "externallink addition substitution repeal inlineamendment abbreviation acronym smallcaps superior inferior"
    )
)
_BLOCKS = frozenset(_names("br p para al div li dl dt dd la ul ol table tr td row entry list item pre lijst"))
_NOTES = frozenset(_names("footnote noot voetnoot authorialnote"))
# The better name comes first. Those of the second list also name the headings of articles.
_OWN_TITLES = _names(
    "langue intitule citeertitel titrefull titre_txt titelzeile titolodoc documenttitle doctitle aktinimi"
)
_TITLES = _names("title titulo titre titel tytul shorttitle longtitle")
_DATES = _names(
    "date_dec date_texte ausfertigung-datum entsch-datum fecha_disposicion ondertekeningsdatum enactmentdate made "
    "datadoc date datum"
)
_IDENTIFIERS = _names("ecli celex identifier")


def parse_xml(*parts: bytes) -> Document:
    root = xml_tree(parts[0])
    name = local_name(root).lower()
    if name in _ERROR_ROOTS or (name == "envelope" and b"Fault>" in parts[0]):
        raise error_page(line_of(root))
    if name in _NOTICE_ROOTS or "/MARC21/" in root.tag:
        raise _only_metadata()
    if root.tag == "PUBLICATION" or root.find("BIB.DOC") is not None or root.find("FMX") is not None:
        raise InputError(
            "a Formex wrapper, which is metadata with no legal text. Give the act's own file, or the whole zip."
        )
    if name == "akomantoso":
        from lexrubric.readers.akn import read_akn

        return read_akn(root)
    if is_formex(root):
        if root.tag.startswith("CONS.") and b'"DELETED"' in parts[0]:
            root = text_in_force(parts[0])
        return read_formex([root, *map(xml_tree, parts[1:])])
    if name == "html":
        from lexrubric.readers.html import parse_html

        return parse_html(re.sub(rb"(</?)\w+:", rb"\1", parts[0]))
    if name == "worddocument" or root.tag.endswith("xmlPackage}package"):
        from lexrubric.readers.docx import read_word

        return read_word(list(root.iter("{*}body")))
    if "opendocument" in root.tag:
        from lexrubric.readers.odt import read_odt

        return read_odt(root)
    return _read_any(root)


def _only_metadata() -> InputError:
    return InputError("a metadata notice with no legal text. Download the document itself.")


def _read_any(root: Element) -> Document:
    """Legal XML of any vocabulary. Names tell metadata from text, and an element amid a sentence is inline."""
    firsts: dict[str, Element] = {}
    amid_text = set()
    for element in root.iter():
        firsts.setdefault(tag := element.tag, element)
        if (tail := element.tail) and not tail.isspace():
            amid_text.add(tag)
    names = {tag: tag.rpartition("}")[2].lower() for tag in firsts}
    by_name = {name: firsts[tag] for tag, name in reversed(names.items())}
    date = next(filter(None, (_date(by_name[name]) for name in _DATES if name in by_name)), None)
    identifier = next(filter(None, (_identifier(by_name[name]) for name in _IDENTIFIERS if name in by_name)), None)
    metadata = [tag for tag, name in names.items() if name in _METADATA and firsts[tag] is not root]
    title = _title(by_name, metadata)
    if "metadaten" in by_name:
        _keep_headings(root)
    drop(root, *metadata)
    notes = take_notes(root, *notes_tags) if (notes_tags := [t for t, name in names.items() if name in _NOTES]) else []
    unwrap(root, *(tag for tag, name in names.items() if name in _INLINE or (tag in amid_text and name not in _BLOCKS)))
    if "version" in by_name and "bloque" in by_name:
        _keep_last_versions(root)
    text = "\n".join([text_of(root), *notes])
    if not any(line.count(" ") > 6 for line in text[:50_000].split("\n", 1000)):
        raise error_page(text) if "error" in by_name else _only_metadata()
    if len(text) < 300 and ("error" in by_name or ("code" in by_name and re.match("[45]", by_name["code"].text or ""))):
        raise error_page(text)
    return Document(text, title, date=date, identifier=identifier)


def _title(by_name: dict[str, Element], metadata: list[str]) -> str:
    """A word such as `title` also names the headings of articles, so it counts only in metadata or at the very top."""
    for name in _OWN_TITLES + _TITLES:
        if (element := by_name.get(name)) is None:
            continue
        ancestors = list(element.iterancestors())
        in_metadata = name != "titel" and any(ancestor.tag in metadata for ancestor in ancestors)
        if name in _OWN_TITLES or in_metadata or len(ancestors) <= 1 or name.endswith(("shorttitle", "longtitle")):
            drop(element, *metadata)
            if " " in (title := line_of(element)):
                return title
    return ""


def _date(element: Element) -> str | None:
    return next(filter(None, map(stated_date, [element.text, *element.values()])), None)


def _identifier(element: Element) -> str | None:
    return text if re.fullmatch(f"{ECLI}|{CELEX}", text := (element.text or "").strip()) else None


def _keep_headings(root: Element) -> None:
    for block in root.iter("metadaten"):
        block.tail = " ".join(map(line_of, block.iter("langue", *_HEADINGS_IN_METADATA)))


def _keep_last_versions(root: Element) -> None:
    """Spain's consolidated texts hold every past wording of an article, the one in force last."""
    for block in root.iter("bloque"):
        for superseded in block.findall("version")[:-1]:
            superseded.clear()
