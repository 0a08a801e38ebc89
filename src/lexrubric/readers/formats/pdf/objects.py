"""What is drawn on a page of a PDF, apart from its letters: pictures, rules, watermarks and unseen text."""

import ctypes
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

Box = tuple[float, float, float, float]  # left, bottom, right, top

# Asking about every piece of text would take longer than extracting it, so a page is first probed.
_PROBES = 12
_ENDS = 3  # pieces at the start and the end, where stamps and watermarks are drawn
_DEPTH = 5  # forms within each other
_SLANT = (12, 78)  # degrees; a scan's text layer leans by less, and a table's heading stands upright
_WHITE = 250  # of 255, in each colour
_PALE, _COLOURED = 170, 120
_SHOWS_ON = {"white": _WHITE, "pale": _COLOURED}  # such text is a heading if its ground is darker than this
# Text is a watermark from the first size if pale, and from the second if coloured, upright, outlined or in a form.
_PALE_POINTS, _HUGE_POINTS = 30, 48
_PALE_ON_PAPER_POINTS = 20  # from this size too, unless it stands on a dark band
_MARGIN = 0.1  # of the page's width, in which upright text is a stamp
_PROBED_WHOLE = 80  # pieces, as on a page that is drawn line by line
_RULE_POINTS = 2.5  # the thickness of a line that may strike text out
_GLANCE_PIXELS = 600
_BACKGROUNDS = 300  # with more shapes than this on a page, any text may have one behind it


class Drawn(NamedTuple):
    pictures: list[Box]
    rules: list[Box]  # thin and level
    shapes: int
    has_text_layer: bool  # unseen text over a picture, as OCR leaves it


_Object = tuple[Any, pdfium.PdfMatrix | None]  # PDFium's handle, and the matrix of the forms around it


def survey(page: pdfium.PdfPage) -> Drawn:
    """What the page holds. Text that is no part of the document is switched off, so call this before extracting."""
    by_kind: dict[int, list[_Object]] = {
        raw.FPDF_PAGEOBJ_TEXT: [],
        raw.FPDF_PAGEOBJ_PATH: [],
        raw.FPDF_PAGEOBJ_IMAGE: [],
    }
    count = raw.FPDFPage_CountObjects(page)
    _collect(list(map(raw.FPDFPage_GetObject, repeat(page.raw, count), range(count))), None, by_kind, 0)
    texts, paths, images = by_kind.values()
    pictures, shapes = list(map(_bounds, images)), list(map(_bounds, paths))
    rules = [box for box in shapes if box[3] - box[1] < _RULE_POINTS < box[2] - box[0]] + list(_struck_by_hand(page))
    has_text_layer = False
    probes = [*texts[:_ENDS], *texts[_ENDS : -_ENDS : len(texts) // _PROBES + 1], *texts[_ENDS:][-_ENDS:]]
    oddity = _Oddities(page.get_bbox(), probes)
    if len(texts) <= _PROBED_WHOLE or any(map(oddity, probes)):
        odd = [(text, reason) for text in texts if (reason := oddity(text))]
        if len(odd) == len(texts) > _PROBES and all(reason == "slanted" for _, reason in odd):
            odd = []  # the whole page is askew
        ink = _Ink(page)
        for text, reason in odd:
            if reason == "invisible" and _lies_on(_bounds(text), pictures + shapes):
                has_text_layer = True
            elif reason not in _SHOWS_ON or not ink.is_under(_bounds(text), _SHOWS_ON[reason]):
                raw.FPDFPageObj_SetIsActive(text[0], False)
    return Drawn(pictures, rules, len(paths), has_text_layer)


def _collect(
    handles: list[Any], matrix: pdfium.PdfMatrix | None, by_kind: dict[int, list[_Object]], depth: int
) -> None:
    for handle, kind in zip(handles, map(raw.FPDFPageObj_GetType, handles), strict=True):
        if kind in by_kind:
            by_kind[kind].append((handle, matrix))
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEPTH:
            inner = [raw.FPDFFormObj_GetObject(handle, at) for at in range(raw.FPDFFormObj_CountObjects(handle))]
            _collect(inner, _matrix(handle, matrix), by_kind, depth + 1)


def _matrix(handle: Any, outer: pdfium.PdfMatrix | None) -> pdfium.PdfMatrix:
    raw.FPDFPageObj_GetMatrix(handle, own := raw.FS_MATRIX())
    matrix = pdfium.PdfMatrix.from_raw(own)
    return matrix if outer is None else matrix.multiply(outer)


def _bounds(item: _Object) -> Box:
    handle, outer = item
    left, bottom, right, top = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
    box = (left.value, bottom.value, right.value, top.value)
    return box if outer is None else outer.on_rect(*box)


class _Oddities:
    """Tells why a piece of text may be no part of the document."""

    def __init__(self, page: Box, sample: list[_Object]) -> None:
        self._page, self._sample = page, sample
        self._matrix, self._size = raw.FS_MATRIX(), ctypes.c_float()
        self._colour = [ctypes.c_uint() for _ in "RGBA"]

    def __call__(self, text: _Object) -> str | None:
        matrix: Any = self._matrix
        handle, outer = text
        raw.FPDFPageObj_GetMatrix(handle, matrix)
        if outer is not None and (outer.b or outer.a != 1 or outer.d != 1):
            matrix = _matrix(handle, outer)
        if matrix.b and _SLANT[0] < math.degrees(math.atan2(matrix.b, matrix.a)) % 90 < _SLANT[1]:
            return "slanted"
        if abs(matrix.b) > abs(matrix.a) and self._is_in_margin(text) and self._is_level:
            return "stamp"
        if outer is None and not _holds(self._page, matrix.e, matrix.f) and not _overlap(self._page, _bounds(text)):
            return "off the page"
        if (mode := raw.FPDFTextObj_GetTextRenderMode(handle)) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return "invisible"
        lightness, brightness = self._shades(handle)
        if lightness >= _WHITE and mode == raw.FPDF_TEXTRENDERMODE_FILL:
            return "white" if self._colour[-1].value else "invisible"
        # A form may be made translucent as a whole, which does not show in the colour of its text.
        if brightness >= _COLOURED or matrix.b or outer is not None or mode == raw.FPDF_TEXTRENDERMODE_STROKE:
            raw.FPDFTextObj_GetFontSize(handle, self._size)
            scale = math.hypot(matrix.c, matrix.d)
            if (size := self._size.value * scale) >= (_PALE_POINTS if lightness >= _PALE else _HUGE_POINTS):
                left, _, right, _ = _bounds(text)
                is_initial = lightness < _PALE and not matrix.b and right - left < size
                return None if is_initial else "watermark"
            if lightness >= _PALE and size >= _PALE_ON_PAPER_POINTS:
                return "pale"
        return None

    def _is_in_margin(self, text: _Object) -> bool:
        (left, _, right, _), (start, _, end, _) = self._page, _bounds(text)
        return min(end - left, right - start) < _MARGIN * (right - left)

    @cached_property
    def _is_level(self) -> bool:
        """Whether most of the text runs across the page, which it does not on a page that lies on its side."""
        matrices = [_matrix(*text) for text in self._sample]
        return sum(abs(matrix.a) > abs(matrix.b) for matrix in matrices) > len(matrices) / 2

    def _shades(self, handle: Any) -> tuple[float, float]:
        """The least and the most of red, green and blue in its fill, as it shows on white paper."""
        red, green, blue, opacity = self._colour
        if not raw.FPDFPageObj_GetFillColor(handle, red, green, blue, opacity):
            return 0, 0
        if (fill := (red.value, green.value, blue.value)) == (0, 0, 0) and opacity.value == 255:
            return 0, 0
        cover = opacity.value / 255
        return 255 - (255 - min(fill)) * cover, 255 - (255 - max(fill)) * cover


class _Ink:
    """White text shows only on something dark, which is drawn in too many ways to find without looking."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page

    @cached_property
    def _picture(self) -> tuple[Any, bytes]:
        bitmap = self._page.render(scale=_GLANCE_PIXELS / max(1, *self._page.get_size()), grayscale=True)
        return bitmap, bytes(bitmap.buffer)

    def is_under(self, box: Box, darker_than: int) -> bool:
        bitmap, pixels = self._picture
        place = bitmap.get_posconv(self._page).to_bitmap
        (x, y), (other_x, other_y) = place(*box[:2]), place(*box[2:])
        left, right = max(0, min(x, other_x)), min(bitmap.width, max(x, other_x) + 1)
        rows = range(max(0, min(y, other_y)), min(bitmap.height, max(y, other_y) + 1))
        under = b"".join(pixels[row * bitmap.stride + left : row * bitmap.stride + max(left, right)] for row in rows)
        return 2 * sum(shade < darker_than for shade in under) > len(under)


def _lies_on(text: Box, backgrounds: list[Box]) -> bool:
    x, y = (text[0] + text[2]) / 2, (text[1] + text[3]) / 2
    return len(backgrounds) > _BACKGROUNDS or any(_holds(box, x, y) for box in backgrounds)


def _holds(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def _overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def _struck_by_hand(page: pdfium.PdfPage) -> Iterator[Box]:
    """The lines of strike-out annotations."""
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, at)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            for line in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, line, corners := raw.FS_QUADPOINTSF())
                xs, middle = (corners.x1, corners.x2, corners.x3), (corners.y1 + corners.y3) / 2
                yield min(xs), middle, max(xs), middle
        raw.FPDFPage_CloseAnnot(annotation)
