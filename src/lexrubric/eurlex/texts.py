"""Getting an act's text: XHTML, HTML, Formex, the files that SPARQL lists, Word, then PDF, until one can be read."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from lxml import etree

from lexrubric.document import Document
from lexrubric.errors import InputError
from lexrubric.eurlex.client import MAX_BYTES, Client, Reply, Unavailable
from lexrubric.eurlex.metadata import Version, celex_path
from lexrubric.eurlex.names import LANGUAGES
from lexrubric.files import READ_ERRORS

_MARKUP = ("application/xhtml+xml, text/html;q=0.9", "application/zip;mtype=fmx4", "application/xml;type=fmx4")
_MARKUP_FORMATS = ("xhtml", "html", "fmx4")
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_LESSER_FORMATS = {  # in which some proposals and judgments come alone
    "xhtml_simpl": "application/xhtml+xml;type=simplified",
    "html_simpl": "text/html;type=simplified",
    "docx": _WORD,
    "doc": "application/msword",
}
_PDF_FORMATS = ("pdfa1a", "pdfa2a", "pdf")  # tried when SPARQL lists no file at all
_SUFFIXES = {"application/xhtml+xml": ".xhtml", "text/html": ".html", "application/zip": ".zip"}
_SUFFIXES |= {"application/xml": ".xml", "text/xml": ".xml", "application/pdf": ".pdf"}
_SUFFIXES |= {_WORD: ".docx", f"{_WORD}.main+xml": ".docx", "application/msword": ".doc", "application/rtf": ".rtf"}
_WITHOUT_WORDS = ("empty", "scan")  # codes of a file that is sound, such as an annex that is only a picture
_NOT_TEXT = ("DOC", "PUBLICATION", "NOTICE", "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}RDF")
_ANY = {"Accept": "*/*"}


class NoText(InputError):
    """The service answered, and has nothing that can be read."""


def fetch_text(client: Client, celex: str, lang: str, version: Version) -> Document:
    """Raises NoText, or Unavailable if a format that failed might have had it."""
    problem: InputError = NoText("no text in any format", code="no-text")
    unknown = set()
    for addresses, accept in _sources(celex, version):
        if addresses[0] in unknown:
            continue
        headers = {"Accept": accept, "Accept-Language": LANGUAGES[lang]}
        replies = [client.get(address, headers) for address in addresses]
        if replies[0].status == 300:
            links = parse_choices(replies[0].body)
            replies = [client.get(client.resolve(link, replies[0].url), headers | _ANY) for link in links]
        if refusal := next((reply for reply in replies if reply.status != 200), None):
            if refusal.says(b"Resource [system"):
                unknown.add(addresses[0])
            elif not refusal.is_absent:
                problem = refusal.failure()
            continue
        try:
            if (document := _read(replies)).text.strip():
                return document
        except InputError:
            problem = (
                problem if isinstance(problem, Unavailable) else NoText("no file that can be read", code="no-text")
            )
    raise problem


def parse_choices(page: bytes) -> list[str]:
    """The links of a 300 reply's first manifestation, in the order of its streams."""
    root = etree.HTML(page) if page.strip() else None
    items = [] if root is None else root.xpath("(//li[@title='item'])[1]/../li[@title='item'][a/@href]")
    items.sort(key=lambda item: _number(item.xpath("string(.//li[@title='stream_order'])")))
    return [item.xpath("string(a/@href)") for item in items]


def _sources(celex: str, version: Version) -> Iterator[tuple[list[str], str]]:
    """The addresses of the files that make one text, and what to accept from them."""
    # Some CELEX numbers give 404 where their work's URI answers.
    works = sorted(version.works) or [celex_path(celex)]
    listed = dict(sorted(version.files.items()))
    pdfs = dict.fromkeys(kind for kind, _ in listed if kind.startswith("pdf")) if listed else _PDF_FORMATS

    def items(kinds: Sequence[str]) -> Iterator[tuple[list[str], str]]:
        for kind in kinds:
            for (found, _), files in listed.items():
                if found == kind and files:
                    yield sorted(files, key=_number), _ANY["Accept"]

    yield from (([work], accept) for accept in _MARKUP for work in works)
    yield from items(_MARKUP_FORMATS)
    lesser = [kind for kind in _LESSER_FORMATS if not listed or any(found == kind for found, _ in listed)]
    yield from (([work], _LESSER_FORMATS[kind]) for kind in lesser for work in works)
    yield from items(lesser)
    yield from (([work], f"application/pdf;type={kind}") for kind in pdfs for work in works if kind.isalnum())
    yield from items(list(pdfs))


def _number(text: str) -> int:
    """DOC_10 comes after DOC_9."""
    return int(found[0]) if (found := re.search(r"\d{1,9}$", text.strip())) else 0


def _read(replies: Sequence[Reply]) -> Document:
    files = [(reply.body, _SUFFIXES[reply.media_type]) for reply in replies if reply.media_type in _SUFFIXES]
    formex = [body for body, suffix in files if suffix == ".xml"]
    formex += [member for body, suffix in files if suffix == ".zip" for member in _xml_members(body)]
    if formex:
        files = [(body, ".xml") for body in _formex_texts(formex)]
    # If the act itself has no words, its annexes are no text for it, and another format is tried.
    parts = [_part(body, suffix, is_annex=number > 0) for number, (body, suffix) in enumerate(files)]
    return Document("\n".join(part.text for part in parts if part.text), title=parts[0].title if parts else "")


def _part(body: bytes, suffix: str, *, is_annex: bool) -> Document:
    from lexrubric.readers import read_bytes

    try:
        return read_bytes(body, f"act{suffix}")
    except InputError as error:
        if is_annex and error.code in _WITHOUT_WORDS:
            return Document("")
        raise


def _xml_members(archive: bytes) -> list[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as opened:
            members = [member for member in opened.infolist() if member.filename.lower().endswith(".xml")]
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise InputError("too large", code="too-large")
            return [opened.read(member) for member in sorted(members, key=lambda member: member.filename)]
    except (zipfile.BadZipFile, RuntimeError, *READ_ERRORS) as error:
        raise InputError("a damaged archive", code="damaged") from error


def _formex_texts(files: Sequence[bytes]) -> list[bytes]:
    """The act, then its annexes. Only the root element tells those from a descriptor or a table of contents."""
    try:
        roots = [(etree.fromstring(file, etree.XMLParser(resolve_entities=False)), file) for file in files]
    except etree.XMLSyntaxError as error:
        raise InputError("damaged XML", code="damaged") from error
    # An annex can be nothing but a picture.
    has_text = "*[not(starts-with(name(), 'BIB.'))][normalize-space()]"
    texts = [(root, file) for root, file in roots if root.tag not in _NOT_TEXT and root.xpath(has_text)]
    return [file for _, file in sorted(texts, key=lambda text: text[0].tag == "ANNEX")]
