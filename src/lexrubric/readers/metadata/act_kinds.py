"""The words that name a kind of legal document, in the 24 official languages and Catalan."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lexrubric.text.folding import folded

# Without case or accents. The letters are those of CELEX numbers; J is a judgment and X any other kind.
_WORDS = {
    "R": "regulation reglement verordnung verordening regolamento reglamento regulamento forordning asetus maarus "
    "regula reglamentas rozporzadzenie narizeni nariadenie rendelet rendelete uredba regulamentul regulament "
    "κανονισμοσ регламент regolament rialachan reglament",
    "L": "directive richtlinie richtlijn direttiva directiva diretiva direktiv direktiivi direktiiv direktiva "
    "direktyva dyrektywa smernice smernica iranyelv iranyelve οδηγια директива treoir",
    "D": "decision beschluss beschluß entscheidung besluit beschikking decisione decisao afgørelse beslutning beslut "
    "paatos otsus lemums sprendimas decyzja rozhodnuti rozhodnutie hatarozat hatarozata sklep odlocba odluka "
    "decizia decizie αποφαση решение decizjoni cinneadh",
    "J": "judgment judgement arret urteil arrest sentenza sentencia acordao dom tuomio kohtuotsus spriedums wyrok "
    "rozsudek rozsudok itelete itelet sodba presuda hotararea breithiunas vonnis uitspraak jugement",
    "X": "act law code constitution charter treaty convention agreement protocol recommendation resolution opinion "
    "guideline regulations rules order ordinance decree statute bill proposal communication corrigendum position "
    "action loi decret arrete ordonnance charte traite accord protocole recommandation proposition projet "
    "gesetz grundgesetz verfassung charta vertrag abkommen ubereinkommen protokoll empfehlung entschliessung "
    "vorschlag massnahme rahmenbeschluss wet grondwet decreet verdrag overeenkomst aanbeveling resolutie voorstel "
    "legge decreto costituzione codice carta trattato accordo convenzione raccomandazione risoluzione proposta "
    "disegno delibera deliberazione determinazione ordinanza ley constitucion codigo tratado acuerdo convenio orden "
    "recomendacion resolucion propuesta proyecto lei constituicao acordo portaria recomendacao resolucao projeto "
    "llei constitucio lov bekendtgørelse grundlov henstilling aftale forslag lag rekommendation avtal laki "
    "perustuslaki suositus sopimus ehdotus seadus pohiseadus soovitus leping likums satversme noteikumi ieteikums "
    "istatymas konstitucija nutarimas rekomendacija ustawa konstytucja kodeks uchwała obwieszczenie zalecenie umowa "
    "zakon ustava ustav vyhlaska doporuceni odporucanie dohoda torveny alaptorvenye ajanlasa pravilnik priporocilo "
    "preporuka sporazum lege legea constitutia ordonanta recomandarea acordul νομοσ διαταγμα συνταγμα συσταση "
    "συμφωνια закон конституция наредба препоръка rakkomandazzjoni ftehim att acht moladh bunreacht "
    "rectificatif berichtigung "
    "rettifica rectificatie correccion retificacao sprostowanie oprava oikaisu rattelse berigtigelse",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in folded(words).split()}
# Germanic languages and Finnish write "implementing regulation" or "privacy act" as one word.
_ENDINGS = (
    *("verordnung", "verordening", "forordning", "asetus", "maarus", "richtlinie", "richtlijn", "direktiv"),
    *("direktiivi", "direktiiv", "beschluss", "besluit", "afgorelse", "beslut", "paatos", "otsus", "gesetz", "wet"),
)
_WORD = re.compile(r"[^\W\d_]+")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def kinds_in(line: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each word of `line` that names a kind of document, with the kind."""
    for match in _WORD.finditer(line):
        if kind := _kind_of(match[0]):
            yield kind, match


@lru_cache(maxsize=8192)
def _kind_of(word: str) -> str | None:
    word = folded(word)
    if word not in _KINDS and word.endswith(_ENDINGS):
        word = next(ending for ending in _ENDINGS if word.endswith(ending))
    return _KINDS.get(word)


def own_part(title: str) -> str:
    """A title up to where it names another act: the dates and numbers after that are not its own."""
    named = (match for _, match in kinds_in(title[:200]))
    last = next(named, None)
    for match in named:
        if last and match.start() - last.end() > 1:  # "Decreto Legge" is one name
            return title[: match.start()]
        last = match
    return title[:200]
