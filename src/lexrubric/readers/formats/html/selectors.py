"""CSS selectors made of tags, classes and ids, such as `div.act > .old`.

A library would turn each into XPath, which searches the whole page once for every rule.
"""

import re
from typing import NamedTuple

from lexrubric.readers.formats.trees import Element

_COMPOUND = r"(?=[\w.#])\w*+(?:[.#][\w-]++)*+"
_SELECTOR = re.compile(rf"(?:{_COMPOUND}(?:\s*>\s*|\s+))*\w*+(?:[.#][\w-]++)++")
_NAME = re.compile(r"[.#]?[\w-]+")


class Selector(NamedTuple):
    names: frozenset[str]  # of the element itself: a tag, ".class" and "#id"
    around: tuple[frozenset[str], ...]  # of the elements around it, from the inside out; an empty set stands for ">"

    def matches(self, element: Element) -> bool:
        if not self.names <= _names_of(element):
            return False
        ancestors, must_be_parent = map(_names_of, element.iterancestors()), False
        for names in self.around:
            if names and not (
                names <= next(ancestors, set()) if must_be_parent else any(map(names.issubset, ancestors))
            ):
                return False
            must_be_parent = not names
        return True


def selector_of(text: str) -> Selector | None:
    """None for any other kind of selector, and for one that does not end in a class or an id."""
    if not _SELECTOR.fullmatch(text):
        return None
    own, *around = (frozenset(_NAME.findall(part)) for part in reversed(text.replace(">", " > ").split()))
    return Selector(own, tuple(around))


def _names_of(element: Element) -> set[str]:
    return {element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
