"""The numbers in the margin of a bill or a pleading, which belong to the paper and not to the law."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

_BEFORE_NUMBER = r"(?:line |\d{1,3}[.-])?"  # some parliaments print "line 7", and some the page too: "2.7" or "2-7"
_LEADING = re.compile(rf"\s*{_BEFORE_NUMBER}(\d{{1,4}})(?:\s+|$)")
_TRAILING = re.compile(r"\s(\d{1,4})$")
# Either every line is numbered or every fifth. For each step, how many lines on the next number may stand.
_REACH = {1: 4, 5: 9}
_SURE_LINES = 5  # numbered in a row, in sentences that run on, before any number in the document is taken away
_BARE_LINES = {1: 8, 5: 10}  # how far numbers must count if they stand alone on their lines, as on pleading paper
_RUNNING_SHARE = 0.25  # of numbered lines that go on with a sentence, which numbered paragraphs and rows do not
_OPEN_ENDS = tuple(f" {word}" for word in "A AN THE OF TO IN BY FOR AND OR THAT WITH SHALL".split())
_OPEN_END_WEIGHT = 3  # about one running line in three ends so
_PROSE_CHARACTERS = 30  # in the average line of running text
_FULL_LINE, _FULL_SHARE = 0.7, 0.6  # text is wrapped if this share of its unfinished lines fill that much of the width
_GLANCE = 20_000  # characters
_STARTS_AMID_SENTENCE = re.compile(rf"\n(?<=[^.:;\d]\n){_BEFORE_NUMBER}\d\d?\s[a-zß-ÿά-ώа-я]{{2}}")
_ENDS_AMID_SENTENCE = re.compile(r"\n[a-zß-ÿά-ώа-я]{2}.{25,120}+(?:(?<= \d)|(?<= \d\d))(?!.)")


class _Number(NamedTuple):
    value: int
    line: int
    rest: str  # the line without it


def without_line_numbers(pages: Sequence[Sequence[str]]) -> list[list[str]]:
    """The lines of each page, less the numbers in their margin."""
    result = [list(page) for page in pages]
    for side in (_leading, _trailing):
        numbers = [list(side(page)) for page in result]
        for step in _REACH:
            found = [(page, run) for page, on_it in zip(result, numbers, strict=True) for run in _runs(on_it, step)]
            sure = [(page, run) for page, run in found if _numbers_lines(run, page, step)]
            if not sure or len(sure) < len(pages) / 4:
                continue
            # A cover or a last page has too little running text to tell by itself.
            starts = {step, *(run[-1].value + step for _, run in sure)}
            for page, run in sure + [(page, run) for page, run in found if run[0].value in starts and _is_even(run)]:
                for number in run:
                    page[number.line] = number.rest
            return result
    return result


def text_without_line_numbers(text: str) -> str:
    """For text whose pages are not known."""
    # Most texts fail this quick look for the numbers that every numbered page has.
    if not re.search(rf"\n[ \t]*{_BEFORE_NUMBER}5\s|\s5\n", text[:_GLANCE]):
        return text
    return "\n".join(without_line_numbers([text.split("\n")])[0])


def prose_without_line_numbers(text: str) -> str:
    """For formats with tables, in which numbers are looked for only if some stand in the middle of a sentence."""
    start = text[:_GLANCE]
    if len(_STARTS_AMID_SENTENCE.findall(start)) < 2 and len(_ENDS_AMID_SENTENCE.findall(start)) < 2:
        return text
    return "\n".join(filter(None, without_line_numbers([text.split("\n")])[0]))


def _leading(lines: Sequence[str]) -> Iterator[_Number]:
    for at, line in enumerate(lines):
        if found := _LEADING.match(line):
            yield _Number(int(found[1]), at, line[found.end() :])


def _trailing(lines: Sequence[str]) -> Iterator[_Number]:
    for at, line in enumerate(lines):
        if line[-1:].isdecimal() and (found := _TRAILING.search(line, max(0, len(line) - 5))):
            yield _Number(int(found[1]), at, line[: found.start()].rstrip())
        elif line.isdecimal() and len(line) < 5:
            yield _Number(int(line), at, "")


def _runs(numbers: Sequence[_Number], step: int) -> list[list[_Number]]:
    """Numbers that count up by `step`, each a few lines below the last."""
    runs: list[list[_Number]] = []
    waiting: dict[int, list[_Number]] = {}  # by the number that would come next
    for number in numbers:
        if number.value % step == 0:
            run = waiting.pop(number.value, None)
            if run is None or number.line - run[-1].line > _REACH[step]:
                runs.append(run := [])
            run.append(number)
            waiting[number.value + step] = run
    return [run for run in runs if len(run) > 1 or step > 1]


def _is_even(run: Sequence[_Number]) -> bool:
    """Whether most of the numbers are as far apart as the lines that they would count, with any line of their own."""
    gaps = [(after.line - before.line, after.value - before.value) for before, after in pairwise(run)]
    return 2 * sum(lines == 1 or (step > 1 and step <= lines <= step + 1) for lines, step in gaps) >= len(gaps)


def _numbers_lines(run: Sequence[_Number], page: Sequence[str], step: int) -> bool:
    if (len(run) - 1) * step < _SURE_LINES - 1:
        return False
    if run[-1].line - run[0].line < len(run) and not any(number.rest for number in run):  # drawn as one block
        # A table may have such a column too, but not beside running text.
        around = page[max(0, run[0].line - run[-1].value) : run[-1].line + run[-1].value]
        running = sum(line[:1].islower() and len(line) >= _PROSE_CHARACTERS for line in around)
        return run[0].value == step and run[-1].value >= _BARE_LINES[step] and running > 1
    if step > 1 and ((len(run) < 3 and run[0].value != step) or not _is_even(run)):
        return False
    rests = {number.line: number.rest for number in run}
    lines = [line for at in range(run[0].line, run[-1].line + 1) if (line := rests.get(at, page[at]).strip())]
    if not lines or sum(map(len, lines)) < _PROSE_CHARACTERS * len(lines):
        return False
    # The line that a number stands on, or above.
    numbered = [(number.rest or "".join(page[number.line + 1 : number.line + 2])).lstrip() for number in run]
    if step > 1:
        numbered = lines
    elif len(lines) > 1.5 * len(run):
        return False
    running = sum(line[:1].islower() and not re.match(r"\w{1,3}[.)]", line) for line in numbered)
    # Bills print new wording in capitals, where only a line's last word shows that the sentence goes on.
    running += sum(line.isupper() and line.endswith(_OPEN_ENDS) for line in lines) * _OPEN_END_WEIGHT
    return running >= _RUNNING_SHARE * len(numbered) and is_wrapped(lines)


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether lines end because they are full. The items of a list may lack a full stop too, but vary in length."""
    unfinished = sorted(len(line) for line in lines if line[-1:].isalpha() or line.endswith(("-", "\ufffe")))
    if not unfinished or len(unfinished) < _RUNNING_SHARE * len(lines):
        return False
    width = unfinished[len(unfinished) * 9 // 10]
    return sum(length >= _FULL_LINE * width for length in unfinished) >= _FULL_SHARE * len(unfinished)
