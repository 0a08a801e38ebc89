"""Legal XML of any vocabulary. Names tell metadata from text, and an element amid a sentence is inline."""

import re
from collections import Counter
from itertools import islice

from lxml import etree

from lexrubric.document import Document
from lexrubric.readers.formats.error_pages import error_page, only_metadata
from lexrubric.readers.formats.trees import (
    Element,
    anywhere,
    drop,
    line_of,
    local_name,
    remove,
    take_notes,
    text_of,
    unwrap,
)
from lexrubric.readers.formats.typography.line_numbers import prose_without_line_numbers
from lexrubric.readers.formats.xml.dating import own_date_among
from lexrubric.readers.formats.xml.inline import settle_inline
from lexrubric.readers.metadata.act_date import own_date
from lexrubric.readers.metadata.identifiers import CELEX, ECLI
from lexrubric.readers.metadata.title import joined_title


def _names(names: str) -> frozenset[str]:
    """All names here are in lower case, without a namespace."""
    return frozenset(names.split())


_METADATA = _names(
    "meta metadata meta-data metadaten metadatos metadati metadane metadonnees metagegevens rdf teiheader status "
    "analisis liens versions structure_txt sommaire style script identifiers commentaries keywords classification "
    "bwb-inputbestand bwb-wijzigingen redactionele-correcties metadata-eli doknr gertyp gerort spruchkoerper "
    "entsch-datum doktyp region identifier coverage language publisher accessrights "
    "layoutdaten kzinhalt fzinhalt footer pagefooter page-footer pageheader page-header runninghead running-head "
    "kopfzeile fusszeile dokumentstatus dokuppgift dublincore docinfo fileinfo documentinfo docproperties "
    "lastmodified lastupdated schemaversion generator pieddepage piedepagina voettekst fw "
    "properties printinfo billhistory muutmismarge"
)
_METADATA_SPACES = ("{http://purl.org/dc/", "{http://data.europa.eu/eli/")
# A value that a program wrote: a code, a date, an address or a file's name.
_MACHINE_VALUE = re.compile(
    r"\d{4}-\d\d-\d\d\S*(?: [\d:]{8})?|\w+://\S+|urn:\S+|\S+\.(?:xsd|xml|dtd|pdf|html?)|true|false|\S*\d{6}\S*"
)
_VALUE = etree.XPath("normalize-space()")  # `text` takes quadratic time where many elements were dropped
_FIELD_SPACES = 2  # a value with as many may be a title
_FEWEST_FIELDS, _MOST_FIELDS = 3, 100
_HEADINGS_IN_METADATA = ("enbez", "titel", "gliederungsbez", "gliederungstitel")  # in German federal law
_INLINE = _names(
    "a b i u em strong span sup sub emphasis nadruk extref intref term citation citationsubref internallink "
    "externallink addition substitution repeal inlineamendment abbreviation acronym smallcaps superior inferior "
    "super superscript hoch apice ins hi exposant su sb char short-title"
)
_BLOCKS = _names("br p para al div li dl dt dd la ul ol table tr td row entry list item pre lijst")
_NOTES = _names("footnote fn noot voetnoot authorialnote")
# The better name comes first. Those of the second list also name the headings of articles.
_OWN_TITLES = (
    *("langue", "intitule", "citeertitel", "titrefull", "titre_txt", "titelzeile", "titolodoc"),
    *("documenttitle", "doctitle", "aktinimi"),
)
_TITLES = ("title", "titulo", "titre", "titel", "tytul", "shorttitle", "longtitle")
_SUBTITLES = ("subtitle", "sub-title", "soustitre", "sous-titre", "untertitel", "sottotitolo", "subtitulo")
_DATES = (
    *("date_dec", "date_texte", "ausfertigung-datum", "entsch-datum", "fecha_disposicion", "ondertekeningsdatum"),
    *("enactmentdate", "dateofenactment", "aktikuupaev", "made", "datadoc", "diessigni", "assent"),
)
_ANY_DATES = ("date", "datum")  # of the act, of this version of it, or of an act that it cites
_MOST_DATES = 20
_IDENTIFIERS = ("ecli", "celex", "identifier")
_SENTENCE_SPACES = 7  # a file with no line that has as many is a list of fields
_LONGEST_ERROR = 300  # characters


def read_national(root: Element, data: bytes) -> Document:
    firsts: dict[str, Element] = {}
    amid_text = set()
    for element in root.iter():
        firsts.setdefault(tag := element.tag, element)
        if (tail := element.tail) and not tail.isspace():
            amid_text.add(tag)
    names = {tag: tag.rpartition("}")[2].lower() for tag in firsts}
    inline = [tag for tag, name in names.items() if name in _INLINE or (tag in amid_text and name not in _BLOCKS)]
    settle_inline(root, data, names, inline)
    by_name = {name: firsts[tag] for tag, name in reversed(names.items())}
    date, any_date = (_date(root, [by_name.get(name) for name in group]) for group in (_DATES, _ANY_DATES))
    identifier = next(filter(None, (_identifier(by_name[name]) for name in _IDENTIFIERS if name in by_name)), None)
    metadata = [tag for tag, name in names.items() if _is_metadata(tag, name) and firsts[tag] is not root]
    title = _title(by_name, metadata)
    if "metadaten" in by_name:
        _keep_headings(root)
    drop(root, *metadata)
    remove(root, filter(_is_list_of_fields, root))
    remove(root, _fields_among_text(root, [first for tag, first in firsts.items() if tag not in inline]))
    note_tags = [tag for tag, name in names.items() if name in _NOTES]
    notes = take_notes(root, *note_tags) if note_tags else []
    unwrap(root, *inline)
    if "version" in by_name and "bloque" in by_name:
        _keep_last_versions(root)
    text = "\n".join([prose_without_line_numbers(text_of(root)), *notes])
    if not any(line.count(" ") >= _SENTENCE_SPACES for line in text[:50_000].split("\n", 1000)):
        raise error_page(text) if "error" in by_name else only_metadata()
    has_error_status = "code" in by_name and (by_name["code"].text or "").startswith(("4", "5"))
    if len(text) < _LONGEST_ERROR and ("error" in by_name or has_error_status):
        raise error_page(text)
    if any_date and not date:
        date = own_date(title, text) or any_date
    return Document(text, title, date=date, identifier=identifier)


def _is_metadata(tag: str, name: str) -> bool:
    # "Meta" starts the word for metadata in every language, but "metal" does not.
    return name in _METADATA or tag.startswith(_METADATA_SPACES) or bool(re.match("meta(?!l)|.+metadata", name))


def _is_list_of_fields(part: Element) -> bool:
    """Metadata under a name that is not known: short values, each named once, of which several are a program's."""
    if not len(part):
        return _is_machine_value(part)
    fields = [field for field in islice(part.iterdescendants(), _MOST_FIELDS) if not len(field)]
    values = [value for field in fields if (value := _VALUE(field))]
    if len(values) < _FEWEST_FIELDS or any(value.count(" ") >= _SENTENCE_SPACES for value in values):
        return False
    if next(islice(part.iterdescendants(), _MOST_FIELDS, None), None) is not None or any(
        (field.tail or "").strip() for field in fields
    ):
        return False
    named_once = len({field.tag for field in fields}) > len(fields) / 2
    return named_once and sum(bool(_MACHINE_VALUE.fullmatch(value)) for value in values) >= 2


def _fields_among_text(root: Element, firsts: list[Element]) -> list[Element]:
    """Elements of a name that only ever holds a program's values, and the short values beside several of those."""
    fields = []
    for first in firsts:
        if first is not root and local_name(first).lower() not in _BLOCKS and _is_machine_value(first):
            alike = list(root.iter(first.tag))
            fields += alike if all(map(_is_machine_value, alike)) else []
    for record, count in Counter(field.getparent() for field in fields).items():
        if count >= _FEWEST_FIELDS and len({field.tag for field in record}) == len(record):
            fields += [field for field in record if not len(field) and _VALUE(field).count(" ") < _FIELD_SPACES]
            if record.findtext("text"):  # the same text may follow as HTML
                fields += record.iterfind("html")
    return fields


def _is_machine_value(element: Element) -> bool:
    return not len(element) and bool(_MACHINE_VALUE.fullmatch(_VALUE(element)))


def _title(by_name: dict[str, Element], metadata: list[str]) -> str:
    """A word such as `title` also names the headings of articles, so it counts only in metadata or at the very top."""
    for name in _OWN_TITLES + _TITLES:
        if (element := by_name.get(name)) is None:
            continue
        ancestors = list(element.iterancestors())
        in_metadata = name != "titel" and any(ancestor.tag in metadata for ancestor in ancestors)
        if name in _OWN_TITLES or in_metadata or len(ancestors) <= 1 or name.endswith(("shorttitle", "longtitle")):
            drop(element, *metadata)
            unwrap(element, *anywhere(_INLINE))
            if " " in (title := line_of(element)):
                below = element.getnext()
                goes_on = below is not None and local_name(below).lower() in _SUBTITLES
                return joined_title([title, line_of(below)]) if goes_on else title
    return ""


def _date(root: Element, firsts: list[Element | None]) -> str | None:
    """From the first of these elements, or another of its name, that gives the act's own date."""
    for tag in (first.tag for first in firsts if first is not None):
        dates = [
            (" ".join([*element.values(), local_name(parent) if parent is not root else ""]), value)
            for element in islice(root.iterdescendants(tag), _MOST_DATES)
            if not _is_sentence(parent := element.getparent())
            for value in (element.text, *element.values())
        ]
        if date := own_date_among(dates):
            return date
    return None


def _is_sentence(element: Element) -> bool:
    return bool((element.text or "").strip()) and _VALUE(element).count(" ") >= _SENTENCE_SPACES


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
