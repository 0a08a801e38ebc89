"""EU acts, which are cited by kind and number in every language: "Directive 95/46/EC", "Verordnung (EU) 2016/679"."""

import re
from collections.abc import Iterator

from lexrubric.citations.legislation.mention import Mention
from lexrubric.citations.spans import Span

_UNION = (
    r"(?:E[CEUGKOYSB]|EE[CG]|EWG|E[GH]K|ETY|EHS|EEZ|EØF|CEE?|UE|WE|CFSP|PESC|GASP|JHA|JAI|GAI|ECSC|Euratom|"
    r"ЕС|ЕО|ΕΕ|ΕΚ|ΕΟΚ)"
)
_KINDS = {
    "Regulation": "regulation règlement verordnung regolament reglament regulament verordening forordning förordning "
    "asetu määrus regul nařízen nariaden rozporządzen rendelet uredb rialachá регламент κανονισμ",
    "Directive": "directiv richtlini direttiv diretiv richtlijn direktiv direktiiv direktyv direktīv směrnic smernic "
    "dyrektyw irányelv treoir директив οδηγί",
    "Decision": "decision décision decisión decisão decizi beschluss entscheidung besluit beschikking beslut afgørelse "
    "päätö otsus sprendim lēmum rozhodnut decyzj határozat odluk sklep deċiżjon cinneadh решени απόφασ",
}
_NOMINATIVE = {"direktiivin": "direktiivi", "asetuksen": "asetus", "päätöksen": "päätös"} | {
    f"{word}s": word for kind in (*_KINDS, "Règlement", "Décision") for word in (kind, kind.lower())
}
_NUMBER = re.compile(rf"/(?<=\d.)\d{{1,4}}(?:/{_UNION}\b|(?![\d/]))")
_STEM = re.compile("|".join(" ".join(_KINDS.values()).split()))
_BEFORE = re.compile(
    r"\b(?:Framework |Implementing |Delegated )?(?i:"
    + "|".join(f"(?P<{kind}>{'|'.join(stems.split())})" for kind, stems in _KINDS.items())
    + rf")\w{{0,6}}\s(?:d[’'ie]\s?\w+\s|del Consiglio\s|du Conseil\s)?(?P<union>\({_UNION}(?:, Euratom)?\)\s?)?"
    r"(?:(?i:no?|nr|n:o|núm|č|št|br|αριθ)[.°º]{0,2}\s?)?(?P<first>\d{1,4})$"
)
# Older Italian judgments put the date first: "regolamento (CEE) del Consiglio 12 ottobre 1992, n. 2913".
_DATED_ITALIAN = re.compile(
    rf"(?P<kind>regolamento|direttiva|decisione)(?P<union> \({_UNION}\))? (?:del|della) [A-Z][\w ]{{5,45}}? "
    rf"\d\d?°? \w+ (?P<year>\d{{4}}), (?:n\. (?P<own>\d+)(?![\d/])|(?:n\. )?(?P<number>\d+/\d+)(?P<end>/{_UNION})?)"
)


def mentions(text: str) -> Iterator[Mention]:
    if "del Consiglio" in text or "della Commissione" in text:
        yield from map(_dated_italian, _DATED_ITALIAN.finditer(text))
    for number in _NUMBER.finditer(text):
        start = max(number.start() - 64, 0)
        stem = _STEM.search(text[start : number.start()].lower())  # far quicker than a search that ignores case
        if found := stem and _BEFORE.search(text, max(start + stem.start() - 13, start), number.start()):
            kind = next(kind for kind in _KINDS if found[kind])
            span = Span(found.start(), number.end())
            key = f"{kind} {found['first']}/{number[0].split('/')[1]}"
            word, _, rest = span.wording(text).partition(" ")
            yield Mention(span, f"{_NOMINATIVE.get(word, word)} {rest}", key, kind=kind)


def _dated_italian(found: re.Match[str]) -> Mention:
    kind = next(kind for kind, stems in _KINDS.items() if found["kind"].startswith(tuple(stems.split())))
    year = found["year"][2:] if found["year"] < "1999" else found["year"]
    number = found["number"] or f"{found['own']}/{year}"
    name = f"{found['kind']}{found['union'] or ''} {'n. ' if kind == 'Regulation' else ''}{number}{found['end'] or ''}"
    return Mention(Span(*found.span()), name, f"{kind} {number}", kind=kind)
