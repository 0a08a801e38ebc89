"""What the name of a column, or of a JSON key, says about its content."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# The headers that name each field, as `header_key` writes them. Earlier ones win.
_NAMES = {
    "text": "text fulltext documenttext plaintext body content contents maintext texte texteintegral testo texto tekst "
    "volltext inhalt inhoud contenu contenuto contenido conteudo tresc teksti tekstas teksts besedilo szoveg текст "
    "κειμενο textcontent bodytext html bodyhtml contenthtml htmlwithcitations",
    "summary": "description abstract summary resume sommaire beschreibung zusammenfassung descrizione descripcion "
    "resumen sumario descricao omschrijving samenvatting",
    "title": "title documenttitle titre intitule titolo titulo titel tytul tytuł nazev nazov naslov otsikko pealkiri "
    "pavadinimas nosaukums titlu titolu teideal cim заглавие τιτλος oggetto casename",
    "id": "id documentid docid celex celexid celexnumber celexno numerocelex celexnummer ecli identifier identifiant "
    "identificativo identificador kennung caseid",
    "labels": "labels subjecturis subjects eurovoc eurovocconcepts eurovocids eurovocdescriptors eurovocdescriptor "
    "eurovocterms concepts descriptors descripteurs descrittori descriptores deskriptoren descriptoren "
    "descripteureurovoc eurovocdeskriptor descrittoreeurovoc descriptoreurovoc label",
    "catchphrases": "catchphrases catchwords keyphrases",
    "identifier": "identifier celex celexid celexnumber celexno numerocelex celexnummer ecli",
    "cites": "cites",
    "lang": "lang language langue lingua idioma sprache taal",
    "court": "court courtname tribunal juridiction gericht tribunale corte instantie rechtbank soud sud domstol",
    "citation": "neutralcitation mediumneutralcitation ncn ecli citation",
    # These often hold long values, but never the text.
    "details": "subtitle soustitre untertitel sottotitolo subtitulo author authors auteur autor autore form type "
    "subjectmatter directorycode publicationreference legalbasis judges parties keywords department",
}
NAMES = {field: tuple(names.split()) for field, names in _NAMES.items()}

_DATE = "date|datum|data|fecha|dato|datu|kuupaev|paivamaara|paiva|дата|ημερομηνια"
_OF_THE_ACT = (
    "document|dokument|dokumen|act[oe]?|atto|decisi|decid|decyz|judge?ment|ruling|arret|jugement|sentenc|sentenz|"
    "entscheid|urteil|beschluss|uitspraak|rozhodnut|orzecz|signat|signed|firma|assinatura|unterzeichn|ausfertigung|"
    "adopt|adozione|annahme|enact|assent|made|promulg|disposicion|emanazione|provvedimento|texte?|wydania|delivered|"
    "doc|akt|loi|order|passed|rendered|handed|lecture|resoluc|beslut|avgorande|afsigelse|anto|vydani|emiter"
)
_OF_PUBLISHING = "publi|pubblic|veroffentlich|verkund|filed|issue|ogłosz|kihirdet"
_OF_SOMETHING_ELSE = (
    "upd|modif|amend|creat|force|vigueur|vigor|effect|valid|expir|repeal|(?<!r)end|fin$|fine|extra|contact|action|"
    "a[ck]tual|aggiorn|anderung|abrog|derog|hearing|load|retriev|import|export|consolid|version|applica|transpos|inkraft"
)
# These name a date without the word for one, as in "signed_on".
_DONE_ON = "(?:enacted|decided|signed|adopted|promulgated|promulgation|delivered|issued|published)(?:on|at)?"
# As in "dc:title" and "Date (dd/mm/yyyy)".
_BESIDE_THE_NAME = r"^(?:dc|dct|dcterms|eli|schema|cdm)[:.]|\([dmyjat]+[ ./-][dmyjat ./-]+\)"
_YEAR = ("year", "annee", "anno", "ano", "jahr", "jaar", "rok")


@lru_cache(maxsize=1024)
def header_key(header: str) -> str:
    """The header without case, accents, spaces or punctuation."""
    name = re.sub(_BESIDE_THE_NAME, "", header.casefold())
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", name)))


def date_headers(keys: Iterable[str]) -> tuple[list[str], list[str]]:
    """Of these header keys, those that give the document's own date, best first, and those that say when it came out.

    Exports have many other dates, such as of entry into force or of the last update, and those are never used.
    """
    ranked: list[list[str]] = [[], [], [], []]
    for key in keys:
        if re.fullmatch(f"{_DATE}|dated|kelt", key) or key in _YEAR:
            ranked[2 if key in _YEAR else 1].append(key)
        elif len(key) < 50 and (re.search(_DATE, key) or re.fullmatch(_DONE_ON, key)):
            about = re.sub(_DATE, "", key)
            if not re.search(_OF_SOMETHING_ELSE, about):
                if re.search(_OF_PUBLISHING, about):
                    ranked[3].append(key)
                elif re.search(_OF_THE_ACT, about):
                    ranked[0].append(key)
    return [*ranked[0], *ranked[1], *ranked[2]], ranked[3]
