"""Rich Text Format: the body with its tables and text boxes, then the footnotes.

Headers, comments, and text that is deleted, struck out or hidden are left out. The libraries that read RTF either keep
those, ignore the fonts' code pages, or are under a licence that the project cannot take.
"""

import codecs
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field

from lexrubric.document import Document
from lexrubric.readers import limits
from lexrubric.readers.decoding import encoding_of
from lexrubric.readers.formats.office.lines import BOX, BOX_END, tidy_lines
from lexrubric.readers.formats.office.pictures import with_scans_read
from lexrubric.readers.formats.typography.superscripts import raised
from lexrubric.readers.formats.typography.symbols import is_symbol_font, symbol

# A control word with its number; else bytes of text, some of them written as \'e9; else a brace or a control symbol.
_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|([{}]|\\.)", re.DOTALL)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_STRUCTURE = re.compile(rb"[{}]|\\[\\{}]|\\bin(\d+) ?")
_SKIPPED = frozenset(
    b"colortbl stylesheet info pict objdata nonshppict header headerl headerr headerf footer footerl footerr footerf "
    b"fldinst annotation atnid atnauthor xe tc tcn txe rxe sp shprslt listtable revtbl nonesttables ftnsep ftnsepc "
    b"ftncn aftnsep aftnsepc aftncn pntxta pntxtb".split()
)
_READ_THOUGH_STARRED = {b"shpinst", b"shptxt", b"do", b"footnote", b"ud", b"nesttableprops"}
_CHARACTERS = {
    **dict.fromkeys(b"par line row nestrow sect page column cell nestcell \\\n \\\r".split(b" "), "\n"),
    **dict.fromkeys(b"tab emspace enspace qmspace pmartabql pmartabqc pmartabqr pindtabql pindtabqr".split(), "  "),
    **dict(zip(b"emdash endash bullet lquote rquote ldblquote rdblquote \\~ \\_".split(), "—–•‘’“” -", strict=True)),
}
_HIDING = {b"v", b"deleted", b"strike", b"striked", b"mvf"}  # `mvf` is text that was moved elsewhere
_HEADER_BYTES = 200
_RAISED_HALF_POINTS = 5  # text is moved up by less to align it
_DOCUMENT_PAGES = {b"mac": "mac_roman", b"pc": "cp437", b"pca": "cp850"}
# The code page of each of Windows' character sets. Sets 1 and 2 leave it to the document.
_FONT_PAGES = {0: 1252, 77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_FONT_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
_MAC_PAGES = {10000: "mac_roman", 10006: "mac_greek", 10007: "mac_cyrillic", 10029: "mac_latin2"}
# Old files may show their code page only by the end of a font's name, or by their language, in Windows' numbering.
_NAME_PAGES = {"CE": "cp1250", "Cyr": "cp1251", "Greek": "cp1253", "Tur": "cp1254", "Baltic": "cp1257"}
_LANGUAGE_PAGES = dict.fromkeys((1029, 1038, 1045, 1048, 1050, 1051, 1060), "cp1250") | {1032: "cp1253", 1055: "cp1254"}
_LANGUAGE_PAGES |= dict.fromkeys((1026, 1049, 1058), "cp1251") | dict.fromkeys((1061, 1062, 1063), "cp1257")
_WESTERN_DEFAULT = 0
# Most control words only lay text out, and are passed over.
_KNOWN = {*_CHARACTERS, *_HIDING, *_DOCUMENT_PAGES}.union(
    b"f plain u uc super nosupersub sub up bin footnote shptxt dptxbxtext upr ud".split(),
    b"fonttbl deff deflang ansicpg fcharset cpg".split(),
)


@dataclass
class _Font:
    name: str = ""
    charset: int | None = None
    encoding: str | None = None


@dataclass
class _Group:
    """The settings that a pair of braces confines."""

    output: list[str]
    font: int | None = None
    hiding: frozenset[bytes] = field(default_factory=frozenset)
    raised: bool = False
    stand_ins: int = 1  # how many characters follow each \u, for readers that know no Unicode
    in_font_table: bool = False
    is_box: bool = False


def parse_rtf(data: bytes) -> Document:
    reader = _Reader(data)
    reader.read()
    text = "\n".join(["".join(reader.body), *("".join(note).replace("\n", " ") for note in reader.notes)])
    # RTF writes a character beyond the basic plane as two halves.
    text = tidy_lines(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    cut = ("it ends too early, so its last part may be missing. Download or copy it again.",)
    is_cut = len(reader.groups) > 1 and not data.rstrip(b"\0\r\n ").endswith(b"}")
    return with_scans_read(Document(text, notes=cut if is_cut else ()), _pictures(data))


def _pictures(data: bytes) -> Iterator[bytes]:
    """Each is written in hexadecimal, after its properties. One that is no PNG or JPEG is given as empty."""
    for picture in data.split(b"\\pict")[1:]:
        digits = re.search(rb"(?i)(?:89504e47|ffd8ff)[0-9a-f\s]*+", picture) if b"blip" in picture else None
        joined = b"".join(digits[0].split()) if digits else b""
        yield bytes.fromhex(joined[: len(joined) // 2 * 2].decode())


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.body: list[str] = []
        self.notes: list[list[str]] = []
        self.groups = [_Group(self.body)]
        self._data, self._at = data, data.find(b"{")
        # Programs that fill in templates often write UTF-8 straight into the file, whatever it declares.
        self._is_utf8 = (
            not data.isascii() and not re.search(rb"\\bin\d", data) and encoding_of(data).startswith("utf-8")
        )
        self._fonts: dict[int | None, _Font] = {}
        self._default_font: int | None = None
        self._encoding = "cp1252"
        self._names_its_page: bool | None = None
        self._to_skip = 0  # stand-ins

    def _tokens(self) -> Iterator[tuple[bytes, ...]]:
        while token := _TOKEN.match(self._data, self._at):
            self._at = token.end()
            yield token.groups()

    def read(self) -> None:
        starred = False
        for word, number, text, mark in self._tokens():
            if text:
                self._text(text)
            elif word:
                if word in _SKIPPED or (starred and word not in _READ_THOUGH_STARRED):
                    self._skip_group()
                elif word in _KNOWN:
                    self._word(word, None if number is None else int(number))
                starred = False
            elif mark == b"{":
                if len(self.groups) > limits.RTF_DEPTH:
                    raise limits.too_many("groups within each other", limits.RTF_DEPTH)
                self.groups.append(copy(self.groups[-1]))
                self.groups[-1].is_box, self._to_skip = False, 0
            elif mark == b"}":
                self._close_group()
            elif mark == b"\\*":
                starred = True
            elif mark in _CHARACTERS:
                self._word(mark, None)

    def _close_group(self) -> None:
        self._to_skip = 0
        if len(self.groups) > 1 and (closed := self.groups.pop()).is_box:
            closed.output.append(BOX_END)

    def _skip_group(self) -> None:
        depth = 1
        while depth and (found := _STRUCTURE.search(self._data, self._at)):
            self._at = found.end() + int(found[1] or 0)
            depth += (found[0] == b"{") - (found[0] == b"}")
        if depth:
            self._at = len(self._data)
        else:
            self._close_group()

    def _word(self, word: bytes, number: int | None) -> None:
        group = self.groups[-1]
        if word == b"f":
            group.font = number
        elif word == b"plain":
            group.font, group.hiding, group.raised = None, frozenset(), False
        elif word in _CHARACTERS:
            self._to_skip = 0
            self._write(_CHARACTERS[word])
        elif word == b"u":
            code, font = (number or 0) % 0x10000, self._font().name
            self._write(symbol(font, code) if is_symbol_font(font) else chr(code or ord(" ")))
            self._to_skip = group.stand_ins
        elif word == b"uc":
            group.stand_ins = max(0, number or 0)
        elif word in _HIDING:
            group.hiding = group.hiding - {word} if number == 0 else group.hiding | {word}
        elif word in (b"super", b"nosupersub", b"sub"):
            group.raised = word == b"super" and number != 0
        elif word == b"up":
            group.raised = number is None or number >= _RAISED_HALF_POINTS
        elif word == b"bin":
            self._at += max(0, number or 0)
        elif word == b"footnote":
            group.output, group.raised = [], False
            self.notes += [] if group.hiding else [group.output]
        elif word in (b"shptxt", b"dptxbxtext"):
            group.is_box = True
            group.output.append(BOX)
        elif word == b"upr":  # the same text twice: in a code page, and then in Unicode under \ud
            group.output = []
        elif word == b"ud" and len(self.groups) > 2:
            group.output = self.groups[-3].output
        else:
            self._declare(word, number or 0)

    def _declare(self, word: bytes, number: int) -> None:
        group = self.groups[-1]
        if word == b"fonttbl":
            group.in_font_table = True
        elif word == b"deff":
            self._default_font = number
        elif word == b"ansicpg":
            self._encoding = _codec(number) or self._encoding
        elif word == b"deflang":
            if b"\\ansi\\" in self._data[:_HEADER_BYTES] and b"\\ansicpg" not in self._data[:_HEADER_BYTES]:
                self._encoding = _LANGUAGE_PAGES.get(number, self._encoding)
        elif word in _DOCUMENT_PAGES:
            self._encoding = _DOCUMENT_PAGES[word]
        elif group.in_font_table:
            font = self._fonts.setdefault(group.font, _Font())
            if word == b"fcharset":
                font.charset = number
            font.encoding = _codec(_FONT_PAGES.get(number, 0) if word == b"fcharset" else number)

    def _font(self) -> _Font:
        font = self.groups[-1].font
        return self._fonts.get(self._default_font if font is None else font) or _Font()

    def _text(self, written: bytes) -> None:
        data = _ESCAPE.sub(lambda found: bytes([int(found[1], 16)]) if found[1] else found[2] or b"", written)
        if self._to_skip:
            data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        if (group := self.groups[-1]).in_font_table:
            self._fonts.setdefault(group.font, _Font()).name += data.decode("latin-1").strip("; ")
        elif is_symbol_font((font := self._font()).name):
            self._write("".join(symbol(font.name, code) for code in data))
        elif self._is_utf8 and not written.isascii():
            self._write(data.decode(errors="replace"))
        elif data:
            self._write(data.decode(self._encoding_of(font), "replace"))

    def _encoding_of(self, font: _Font) -> str:
        # A program that knows one code page gives every font set 0. One that knows more has fonts for the document's.
        if font.charset == _WESTERN_DEFAULT and not self._encoding.startswith("mac"):
            if self._names_its_page is None:
                self._names_its_page = any(other.encoding == self._encoding for other in self._fonts.values())
            return "cp1252" if self._names_its_page else self._encoding
        return font.encoding or _NAME_PAGES.get(font.name.rpartition(" ")[2]) or self._encoding

    def _write(self, text: str) -> None:
        if not (group := self.groups[-1]).hiding or text == "\n":
            group.output.append(raised(text) if group.raised and text != "\n" else text)


def _codec(page: int) -> str | None:
    try:
        return codecs.lookup(_MAC_PAGES.get(page, f"cp{page}")).name
    except LookupError:
        return None
