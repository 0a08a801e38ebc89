"""Codes and statutes of the continent: "code civil", "loi du 6 janvier 1978", "Ley 30/1992", "rikoslain 3 §"."""

import re
from collections.abc import Iterator

from lexrubric.citations.legislation.mention import Mention
from lexrubric.citations.spans import Span

_DATE = r"\d{1,2}(?:er|°|\.)?\s(?:de\s)?[^\W\d]{3,12}\s(?:de\s)?\d{4}"
_NUMBER = r"(?:(?:n|nr|no|núm|č|št|br)[.°º]{0,2}\s?)?\d{1,4}[-/]\d{1,4}(?:\s(?:Sb|Z\. ?z|Zb)\.)?"
_LONG_TITLE = r"(?: (?:über|betreffend|sur|relati\w+|concernant) [^()\[\n.;]{3,130}(?= [(\[]))?"
_FRENCH_SUBJECT = (
    r"(?:civil(?: du Québec)?|criminel|pénal|rural|électoral|judiciaire|forestier|minier|monétaire et financier|"
    r"de procédure (?:civile|pénale)|de justice administrative|des obligations|"
    r"(?:général )?(?:du |de la |de l[’']|des |de |d[’'])[a-zéèêîô]{3,}"
    r"(?: (?:sociale|publique|intellectuelle|criminelle|judiciaire|territoriales|"
    r"civiles d[’']exécution|et du séjour des étrangers(?: et du droit d[’']asile)?|et de la nationalité|"
    r"et des familles|et de l[’']habitation|entre le public et l[’']administration))?)"
)
# Canada and Switzerland name an act by its subject. Only punctuation or a verb shows where the name ends.
_FRENCH_NAMED = (
    r"(?:Loi(?: canadienne)? (?:sur|concernant|de l[’'])|loi fédérale sur) ?[\w’' -]{4,100}?"
    r"(?= ?[,;:.(\[]| (?:est|a|ne|[ns](?=[’'])|qui|que|dont|prévoit|dispose|énonce|permet|exige|et \w+ la Loi)\b)"
)
_FINNISH_FIRST_PARTS = r"(?:[A-ZÄÖa-zäö-]{3,}-(?:,| ja) ){0,3}"  # of "maankäyttö- ja rakennuslaki"
_FINNISH_ADVERBS = r"(?i:siten|kuten|joten|sitten|ennen|jälkeen|myöhemmin|tämän|tällöin|vastoin|sanotun|mainitun) "
_PATTERNS = {
    "fr": rf"[Cc]ode {_FRENCH_SUBJECT}|Constitution\b|{_FRENCH_NAMED}|livre des procédures fiscales"
    r"|Charte (?:canadienne )?des droits (?:et libertés(?: de la personne)?|fondamentaux)"
    r"|Loi constitutionnelle de \d{4}"
    r"|[Cc]onvention (?:européenne )?de(?: sauvegarde de)?s droits de l[’']homme"
    rf"|(?:[Ll]oi|[Dd]écret|[Oo]rdonnance|[Aa]rrêté royal)(?: (?:fédérale?|organique|modifiée|cantonale))?"
    rf"\s(?:{_NUMBER}(?:\sdu\s{_DATE})?|du\s{_DATE}){_LONG_TITLE}",
    "it": r"[Cc]odice (?:civile|penale|di procedura (?:civile|penale)|del(?:la)? \w+)|Costituzione\b"
    r"|(?:[Ll]egge|[Dd]ecreto[ -](?:legislativo|legge)|[Dd]\. ?[Ll](?:gs)?\.|[Dd]\.P\.R\.)"
    rf"\s(?:(?:del\s)?{_DATE},?\sn\.\s?[\d-]*\d|{_NUMBER}|n\.\s?\d+(?:,? del (?:{_DATE}|\d{{4}}))?)",
    "es": r"Código (?:Civil|Penal|de Comercio)|Constitución\b|Ley de Enjuiciamiento (?:Civil|Criminal)"
    rf"|(?:Ley(?: Orgánica)?|Real Decreto(?:[ -](?:[Ll]ey|Legislativo))?)\s{_NUMBER}",
    "pt": r"Código (?:Civil|Penal|d[eo] Processo \w+|do Trabalho)|Constituição\b"
    r"|(?:Decreto-)?Lei\sn\.?º\s?[\d.A-]+/\d+",
    "nl": r"Burgerlijk Wetboek|Wetboek van \w+|Grondwet\b|Algemene wet bestuursrecht|\b[A-Z][a-z]{3,}wet(?: \d{4})?\b"
    rf"|[Ww]et van {_DATE}",
    "de": r"\b[A-ZÄÖÜ][a-zäöüß]{3,}(?:gesetz|gesetzbuch)(?=e?s?\b)(?<!Bundesgesetz)"
    rf"|(?:Bundesg|G)esetz(?:es)? vom {_DATE}{_LONG_TITLE}",
    "fi": rf"\b{_FINNISH_FIRST_PARTS}[A-ZÄÖa-zäö-]{{3,}}(?:lain|laki|kaaren|asetuksen)"
    rf"(?= \d{{1,3}}\s?[a-z]?\s(?:§|luvun))"
    rf"|\b(?:(?!{_FINNISH_ADVERBS})[A-ZÄÖa-zäö]{{4,}}n(?<!kin)(?<!aan)(?<!ään)(?<!van)(?<!vän) ){{0,2}}"
    rf"{_FINNISH_FIRST_PARTS}[A-ZÄÖa-zäö]+st[aä] annetun (?:lain|asetuksen)",
    "sv": r"\b[a-zåäö]{3,}(?:lagen|balken|förordningen)\b|\blagen \(\d{4}:\d+\)",
    "da": r"\b[a-zæøå]{3,}loven(?=s?\b)",
    "pl": rf"[Uu]staw\w{{1,2}} z dnia {_DATE} r\.|Konstytucj\w|[Kk]odeks\w{{0,2}} (?:postępowania )?\w+",
    "cs": rf"[Zz]ákon\w{{0,2}}\s{_NUMBER}",
    "sk": rf"[Zz]ákon\w{{0,2}}\s{_NUMBER}",
    "ro": rf"Leg(?:ea|ii)\s{_NUMBER}|Codul\w{{0,2}} (?:de procedură )?\w+",
    "hu": r"\d{4}\. évi [IVXLCDM]+\. törvény",
    "el": r"[Νν]\. ?\d{3,4}/\d{4}",
}
_FINNISH_NOMINATIVE = {"lain": "laki", "kaaren": "kaari", "asetuksen": "asetus", "annetun": "annettu"}


def mentions(text: str, lang: str | None) -> Iterator[Mention]:
    for found in re.finditer(_PATTERNS[lang], text) if lang in _PATTERNS else ():
        name = (span := Span(*found.span())).wording(text)
        if lang == "fi":
            name = re.sub(r"(lain|kaaren|asetuksen|annetun)\b", lambda ending: _FINNISH_NOMINATIVE[ending[0]], name)
            name = name[0].lower() + name[1:]
        name = name.replace("gesetzes vom", "gesetz vom").replace("Gesetzes vom", "Gesetz vom")
        number = re.search(r"\d+[-/]\d+", name)
        yield Mention(span, name, number[0] if number else name.casefold().replace("’", "'"))
