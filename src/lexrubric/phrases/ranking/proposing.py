"""From the best rows to proposals: their words, their places, and what the editing needs to know of them."""

import unicodedata

import numpy as np

from lexrubric.phrases.editing.spelling import spell
from lexrubric.phrases.language import Language, Reading
from lexrubric.phrases.proposals import Kind, Proposals
from lexrubric.phrases.ranking.candidates import Described
from lexrubric.phrases.ranking.history import History
from lexrubric.sparse.rows import offsets_of

_MOSTLY_PLURAL = 0.6  # "goods" and "proceedings" mean something else in the singular, whatever an index makes of them
_ORDINARY = 0.3  # a word that is this often in lower case is no name


def propose(
    reading: Reading,
    language: Language,
    history: History | None,
    rows: Described,
    best: np.ndarray,
    scores: np.ndarray,
    home: np.ndarray,
    statutes: np.ndarray,
) -> Proposals:
    """One for each of the `best` rows. A text is at `home` if it is taken for a training court's own."""
    constants, glossary, traits = language.constants, language.glossary, language.grammar.traits
    quoted = best < len(rows.listed.rows)

    def feature(name: str) -> np.ndarray:
        values = rows.features.get(name, np.empty(0))
        return np.where(best < len(values), values.take(best, mode="clip"), 0) if len(values) else np.zeros(len(best))

    favoured = feature("chosen_rate") >= constants.endorsed_rate
    in_style = (scores >= constants.endorsed_score) & ((feature("given") > 0) | (feature("numbers") > 0))
    wordings = rows.wordings[best]
    endorsed = (home & (favoured | in_style)) | (~quoted & (wordings < 0))
    singular = endorsed & (feature("given_in_form") > 0) & (feature("last_plural") < _MOSTLY_PLURAL)
    half_a_title = (feature("before_of_share") == 1) & (feature("lower_case_share") + feature("numbers") == 0)
    # "Directive 93/42/EEC" is whole, though "Council" always stands before it.
    cited = (feature("act_mentions") > 0) & constants.lists_citations
    complete = favoured | cited | ((feature("closed") > 0) & ~half_a_title) | ~quoted

    entries, lines = np.full((2, len(best)), -1)
    entries[wordings >= 0] = reading.fit.entries[rows.owners[best[wordings >= 0]], wordings[wordings >= 0]]
    lines[wordings >= 0] = glossary.lines[entries[wordings >= 0]]
    kinds = feature("glossary_level").astype(int)
    kinds[(feature("glossary_vague") > 0) & (kinds == Kind.HEADING)] = Kind.FORMULA
    kinds[(feature("glossary_vague") > 0) & (kinds == Kind.TERM)] = Kind.PLAIN
    kinds[np.flatnonzero(entries >= 0)[glossary.levels[entries[entries >= 0]] == Kind.FORMULA]] = Kind.FORMULA
    kinds[np.isin(best, statutes)] = Kind.STATUTE

    spelled = spell(rows.listed, best[quoted], feature("first_lower_case")[quoted] > _ORDINARY, traits)
    written, inflected, counts = np.full(len(best), "", object), np.zeros(len(best), bool), np.zeros(len(best), int)
    written[quoted], counts[quoted] = spelled.wordings, spelled.place_counts
    inflected[quoted] = spelled.other_number | bool(traits.base_endings or traits.agreeing_nouns)
    written[entries >= 0], inflected[entries >= 0] = glossary.spellings[entries[entries >= 0]], False
    if history and history.spellings:
        # The editors' own spelling is the dictionary form, which an inflected text may never show.
        earlier = rows.in_history[best]
        theirs = (earlier >= 0) & (earlier < history.phrase_count) & ~(quoted & traits.plural_forms)
        for at in np.flatnonzero(theirs).tolist():
            spelling = history.spellings[earlier[at]]
            if not traits.plural_forms or written[at].casefold() in ("", spelling.casefold()):
                written[at], inflected[at] = spelling, False
    return Proposals(
        bounds=offsets_of(np.bincount(rows.owners[best], minlength=len(reading.texts))),
        wordings=written.tolist(),
        scores=scores,
        place_bounds=offsets_of(counts),
        places=spelled.places,
        kinds=kinds,
        lines=lines,
        complete=complete,
        endorsed=endorsed,
        inflected=inflected,
        as_indexed=singular | (not traits.plural_forms),
        edited_closely=constants.emphasises,
    )


def in_house_style(proposals: Proposals, reading: Reading, language: Language) -> Proposals:
    """France's reports print "PROPRIETE INDUSTRIELLE - Etendue": a subject in capitals, and no accent on a capital."""
    systems = [language.glossary.systems.index(name) for name in language.glossary.in_capitals]
    styled = np.repeat(np.isin(reading.fit.evidence.systems, systems), np.diff(proposals.bounds))
    for row in np.flatnonzero(styled & (proposals.lines >= 0)).tolist():
        wording = proposals.wordings[row]
        cut = len(wording.partition(" (")[0]) if proposals.kinds[row] == Kind.SUBJECT else 1
        letters = unicodedata.normalize("NFD", wording[:cut].upper())
        proposals.wordings[row] = "".join(one for one in letters if not unicodedata.combining(one)) + wording[cut:]
    return proposals
