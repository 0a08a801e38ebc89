"""Mending a page's letters from where they stand: accents drawn apart, raised numbers, spaced and struck-out words.

Asking where a letter stands is slow, so each step first looks in the text for places that may need it.
"""

import ctypes
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from lexrubric.readers.formats.pdf.objects import Box
from lexrubric.readers.formats.typography.superscripts import LOWERED, RAISED

# Each accent that stands alone, and the one that combines with a letter.
_ACCENTS = dict(zip("`ˋ´ˊ΄ˆ^˜~", "\u0300\u0300\u0301\u0301\u0301\u0302\u0302\u0303\u0303", strict=True))
_ACCENTS |= dict(zip("¯˘˙¨˚˝ˇ¸˛", "\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True))
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}\u0300-\u036f]")
_DOTLESS = {"ı": "i", "ȷ": "j"}
_NUMBER = re.compile(r"[0-9]+")
_SPACED = re.compile(r"(?<!\S)\w(?: \w){2,}(?!\w)")
_BROKEN_HEADING = re.compile(r"\n((?:[^\s]{1,4}+ ){3,40}[^\s]{1,4}+)(?=\r|\Z)")
_LONE_LETTERS = re.compile(r" \w \w\b")
_SPACED_HYPHEN = re.compile(r" [-‑] (?<=\w...)(?=\w)")
_LETTERS_BELOW_A_NUMBER = re.compile(r"\r\n(?<=\d\r\n)[a-zèé]{1,6}\b")
# The rest are shares of the height of a line of type.
_LIFT = (0.15, 0.75)  # of a raised number, above the baseline
_STRIKE_HEIGHT = (0.1, 0.45)  # of a line through words; an underline is below it
_TOUCHING = 0.12  # a gap that is no space
_WORD_GAP = 0.12  # how much wider than the gaps between the letters of a spaced word
_STRIKE_COVER = 0.7  # how much of a line must lie on letters; a table's rule or a drawing runs on past them


class Letters:
    """The text of a page, in which each character can be replaced without moving the others."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self.page = text_page
        self.text = text_page.get_text_range()
        if len(self.text) != (count := text_page.count_chars()):  # some were left out, so the positions would be off
            self.text = "".join(map(self._character, range(count)))
        self._changed: dict[int, str] = {}
        self._cells: list[str] | None = None
        self._raw, self._rectangle, self._x, self._y = (
            text_page.raw,
            raw.FS_RECTF(),
            ctypes.c_double(),
            ctypes.c_double(),
        )

    def _character(self, at: int) -> str:
        code = raw.FPDFText_GetUnicode(self.page, at)
        if code == 2 and raw.FPDFText_IsHyphen(self.page, at):
            return "\ufffe"
        return chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"

    def between(self, start: int, end: int) -> str:
        if not self._changed:
            return self.text[start:end]
        if self._cells is None:
            self._cells = list(self.text)
            for at, text in self._changed.items():
                self._cells[at] = text
        return "".join(self._cells[start:end])

    def mend(self, rules: list[Box]) -> None:
        self._join_accents()
        self._part_spaced_words()
        self._close_up_headings()
        self._mark_raised_numbers()
        self._close_false_gaps()
        for rule in _merged(rules):
            self._strike(rule)

    def _box(self, at: int) -> Box:
        """As wide as the character advances, and as high as its font."""
        raw.FPDFText_GetLooseCharBox(self._raw, at, box := self._rectangle)
        return box.left, box.bottom, box.right, box.top

    def _baseline(self, at: int) -> float:
        raw.FPDFText_GetCharOrigin(self._raw, at, self._x, self._y)
        return self._y.value

    def _now(self, at: int) -> str:
        return self._changed.get(at, self.text[at])

    def _join_accents(self) -> None:
        for found in _ACCENT.finditer(self.text):
            at, accent = found.start(), _ACCENTS.get(found[0], found[0])
            left, bottom, right, top = self.page.get_charbox(at)
            middle = (left + right) / 2
            for letter in self._letters_near(at, middle, (bottom + top) / 2):
                box = self._box(letter)
                height = box[3] - box[1]
                if box[0] <= middle <= box[2] and box[1] - height / 3 < bottom < box[3] + height / 3:
                    base = self._now(letter)
                    joined = unicodedata.normalize("NFC", _DOTLESS.get(base, base) + accent)
                    if len(joined) == 1:
                        self._changed |= {letter: joined, at: ""}
                        self._close_gap(at)
                        break

    def _letters_near(self, at: int, x: float, y: float) -> Iterator[int]:
        """An accent is mostly drawn just before or after its letter, but may come after the whole line."""
        near = (at + step for step in (-1, 1, -2, 2, -3, 3))
        yield from (letter for letter in near if self._is_letter(letter))
        box = self._box(at)
        for drop in (0.25, 0.45, -0.2):
            if self._is_letter(
                letter := raw.FPDFText_GetCharIndexAtPos(self._raw, x, y - drop * (box[3] - box[1]), 0, 0)
            ):
                yield letter

    def _is_letter(self, at: int) -> bool:
        return 0 <= at < len(self.text) and self.text[at].isalpha() and self.text[at] not in _ACCENTS

    def _close_gap(self, at: int) -> None:
        """PDFium puts spaces and line ends around a character that jumps. They go if its neighbours touch."""
        before, after = at - 1, at + 1
        while before >= 0 and not self._now(before).strip():
            before -= 1
        while after < len(self.text) and self.text[after].isspace():
            after += 1
        if before >= 0 and after < len(self.text) and after - before > 2:
            left, right = self._box(before), self._box(after)
            height = left[3] - left[1]
            if abs(left[1] - right[1]) < height / 2:
                self._changed |= dict.fromkeys(range(before + 1, after), "")
                self._changed[at] = "" if abs(right[0] - left[2]) < _TOUCHING * height else " "

    def _part_spaced_words(self) -> None:
        """PDFium gives one space for a gap of any width, so the wider gaps between words get a second."""
        for run in _SPACED.finditer(self.text) if _LONE_LETTERS.search(self.text) else ():
            boxes = [self._box(at) for at in range(run.start(), run.end(), 2)]
            gaps = [after[0] - before[2] for before, after in pairwise(boxes)]
            wide = sorted(gaps)[len(gaps) // 3] + _WORD_GAP * (boxes[0][3] - boxes[0][1])
            self._changed |= {run.start() + 2 * at + 1: "  " for at, gap in enumerate(gaps) if gap > wide}

    def _close_up_headings(self) -> None:
        """Where letters are only a little apart, PDFium puts spaces between some of them: "A P IA R IE S"."""
        for line in _BROKEN_HEADING.finditer(f"\n{self.text}"):
            if line[1].isupper() and not _SPACED.fullmatch(line[1]):
                places = [at for at in range(line.start(), line.end() - 1) if self.text[at] != " "]
                boxes = list(map(self._box, places))
                gaps = [after[0] - before[2] for before, after in pairwise(boxes)]
                usual, height = sorted(gaps)[len(gaps) // 3], boxes[0][3] - boxes[0][1]
                if min(gaps) > _TOUCHING * height / 2:
                    for (at, following), gap in zip(pairwise(places), gaps, strict=True):
                        self._changed |= dict.fromkeys(range(at + 1, following), "")
                        self._changed[at] = self._now(at) + " " * (gap > usual + _WORD_GAP * height)

    def _mark_raised_numbers(self) -> None:
        text = self.text
        for number in _NUMBER.finditer(text):
            start, end = number.span()
            # A raised number that PDFium has put on a line of its own follows the character before that line.
            before = start - 3 if text[start - 2 : start] == "\r\n" and end - start < 4 else start - 1
            if (
                before < 0
                or text[before].isspace()
                or text[before] in "([/-"
                or (before < start - 1 and not self._touch(before, start))
            ):
                before = start
            if before < end - 1 and self._is_above(end - 1, before):
                first = next(at for at in range(max(start, before + 1), end) if self._is_above(at, before))
                self._changed |= dict.fromkeys(range(before + 1, start), "")
                self._changed[first] = RAISED + text[first]
                self._changed[end - 1] = self._now(end - 1) + LOWERED
                if text[end : end + 2] == "\r\n" and end + 2 < len(text) and self._on_one_line(before, end + 2):
                    self._changed |= {end: "" if self._touch(end - 1, end + 2) else " ", end + 1: ""}
            elif text[end : end + 1].isalpha() and self._is_above(end - 1, end):  # it numbers the sentence that follows
                self._changed[end - 1] = f"{text[end - 1]} "

    def _close_false_gaps(self) -> None:
        """A hyphen in another font may get spaces of no width, and the raised end of "1st" a line of its own."""
        for hyphen in _SPACED_HYPHEN.finditer(self.text):
            if self._touch((at := hyphen.start()) - 1, at + 1) and self._touch(at + 1, at + 3):
                self._changed |= {at: "", at + 2: ""}
        for ending in _LETTERS_BELOW_A_NUMBER.finditer(self.text):
            start, end = ending.span()
            if self._touch(start - 1, start + 2) and self._is_above(start + 2, start - 1):
                self._changed |= {start: "", start + 1: ""}
                if (
                    self.text[end : end + 2] == "\r\n"
                    and end + 2 < len(self.text)
                    and self._on_one_line(start - 1, end + 2)
                ):
                    self._changed |= {end: " ", end + 1: ""}

    def _is_above(self, at: int, other: int) -> bool:
        """On a page that lies on its side, letters follow each other upwards, so it must also stand beside `other`."""
        if (lift := self._baseline(at) - self._baseline(other)) < 1:
            return False
        box, raised_box = self._box(other), self._box(at)
        height = box[3] - box[1]
        return _LIFT[0] * height < lift < _LIFT[1] * height and abs(raised_box[0] - box[0]) > _TOUCHING * height

    def _touch(self, before: int, after: int) -> bool:
        left, right = self._box(before), self._box(after)
        return abs(right[0] - left[2]) < _TOUCHING * (left[3] - left[1])

    def _on_one_line(self, one: int, other: int) -> bool:
        return abs(self._baseline(one) - self._baseline(other)) < 1

    def _strike(self, rule: Box) -> None:
        left, right, y = rule[0], rule[2], (rule[1] + rule[3]) / 2
        hit = raw.FPDFText_GetCharIndexAtPos(self._raw, (left + right) / 2, y, min(right - left, 20), 0.1)
        if hit < 0:
            return
        box, baseline = self._box(hit), self._baseline(hit)
        height = box[3] - box[1]
        if not _STRIKE_HEIGHT[0] * height < y - baseline < _STRIKE_HEIGHT[1] * height:
            return
        struck = []
        for places in (range(hit, -1, -1), range(hit + 1, len(self.text))):
            for at in places:
                if self.text[at].isspace():
                    continue
                box = self._box(at)
                if not (left < (box[0] + box[2]) / 2 < right and abs(self._baseline(at) - baseline) < height / 2):
                    break
                struck.append(at)
        # A bar through one letter makes another letter, such as ł or đ.
        if len(struck) > 1 and self._box(max(struck))[2] - self._box(min(struck))[0] > _STRIKE_COVER * (right - left):
            self._changed |= dict.fromkeys(range(min(struck), max(struck) + 1), "")


def _merged(rules: list[Box]) -> list[Box]:
    """Some programs strike each letter with a line of its own."""
    merged: list[Box] = []
    for rule in rules:
        if merged and abs(merged[-1][1] - rule[1]) < 0.1 and abs(merged[-1][2] - rule[0]) < 1.5:
            merged[-1] = (*merged[-1][:2], *rule[2:])
        else:
            merged.append(rule)
    return merged
