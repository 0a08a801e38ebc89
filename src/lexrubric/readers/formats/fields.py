"""Markup that stands where text should: in a field of a record, or escaped inside an XML element."""

import re

_BLOCK = r"(?:p|div|li|td|tr|h[1-6]|pre|blockquote|body)"
# A pattern that starts with one fixed character skips through a long text many times as fast.
_TAG = re.compile(
    rf"(?i)<(?:/(?:{_BLOCK}|span|font|a|[bisu]|em|strong|su[pb]|del|ins|strike)>|br ?/?>|(?:p|div|span) \w+=)"
)
_OPENING = re.compile(r"(?i)\s*<(?:p>|\?xml |([\w:-]++)[^<>]*+>(?s:.*)</\1>)")  # XML of any vocabulary
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,5}|#[xX][0-9A-Fa-f]{2,4});")


def without_markup(text: str) -> str:
    """The text itself, unless it is HTML, XML or RTF."""
    if text.startswith("{\\rtf"):  # as databases keep formatted text
        from lexrubric.readers.formats.office.rtf import parse_rtf

        return parse_rtf(text.encode(errors="replace")).text
    if "<" not in text and "&" not in text:
        return text
    if not _is_markup(text):
        if "<" in text:  # so it was not escaped, and what looks like an entity is its own wording
            return text
        import html

        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)
        if not _is_markup(text):  # else it was escaped twice
            return text
    from lexrubric.readers.formats.html.reader import fragment_text

    if not re.search(rf"(?i)<(?:{_BLOCK}|br)\b", text):  # then its lines are still those of plain text
        text = text.replace("\n", "<br>")
    return fragment_text(text.encode("utf-8-sig", "replace"))


def _is_markup(text: str) -> bool:
    return bool(_OPENING.match(text) or _TAG.search(text))
