"""How well each of a glossary's headings and terms fits a text."""

from typing import NamedTuple

import numpy as np

from lexrubric.phrases.candidates.spans import Known, beginnings, known_phrases
from lexrubric.phrases.candidates.words import DETERMINER, PLURAL, Grammar, Words
from lexrubric.phrases.glossary.cues import CueFinder, Evidence
from lexrubric.phrases.glossary.source import parse
from lexrubric.phrases.proposals import Kind
from lexrubric.text.table import index_keys, positions

UNFIT = -14.0  # the log-odds of a heading for which nothing speaks

# The chance of a heading is at most the first number, and half of that at the second, a sum of cues.
_CHANCES = {Kind.SUBJECT: (0.65, 4.0), Kind.HEADING: (0.6, 5.0), Kind.FORMULA: (0.3, 2.0)}
_SECOND_CHOICE = 0.25  # what is left of that for each later way to write it
_UNUSUAL = 0.04  # and for a wording that the reporters of the text's system do not use


class Fit(NamedTuple):
    """A row for each text and a column for each wording."""

    entries: np.ndarray  # a wording may be listed under several subjects: the entry that fits best
    odds: np.ndarray
    evidence: Evidence
    leads: np.ndarray  # by section: its evidence against that of the text's first subject
    area_leads: np.ndarray  # the same for its area

    def take(self, texts: np.ndarray) -> "Fit":
        evidence = Evidence(*(table[texts] for table in self.evidence))
        return Fit(self.entries[texts], self.odds[texts], evidence, self.leads[texts], self.area_leads[texts])


class Glossary:
    """A wording is a phrase in one number. An entry is a wording at one place in the glossary."""

    def __init__(self, text: str, grammar: Grammar) -> None:
        source = parse(text)
        self._grammar, self._cues = grammar, CueFinder(source, grammar)
        self._whole_areas = np.array(source.whole_areas, bool)
        self.systems, self.in_capitals = self._cues.systems, source.in_capitals

        words = grammar.read([entry.wording for entry in source.entries])
        starts, lasts = beginnings(words), words.tokens.bounds[1:] - 1
        forms = starts[lasts].astype(np.int64) << 1 | words.marks[lasts] & PLURAL
        order = np.argsort(forms, kind="stable")
        self._forms, self._firsts = np.unique(forms[order], return_index=True)
        self.keys, self.plural = (self._forms >> 1).astype(np.uint32), (self._forms & 1).astype(bool)
        self.known: Known = known_phrases(starts, self.keys)
        distinct = np.unique(self.keys)
        self._table, self._by_form = index_keys(distinct), np.full((len(distinct) + 1, 2), -1, np.int32)
        self._by_form[positions(self._table, self.keys), self._forms & 1] = np.arange(len(self.keys))

        entries = [source.entries[at] for at in order.tolist()]
        self.spellings = np.array([entry.wording for entry in entries], object)
        columns = np.array([(one.level, one.line, one.section, one.vague) for one in entries], np.int32).reshape(-1, 4)
        self.levels, self.lines, self.sections, self.vague = columns.T
        self._choices = _choices([entry.systems for entry in source.entries], self.lines, order, self.systems)
        self._unusual = np.zeros(self._choices.shape, bool)
        for at, entry in enumerate(entries):
            if entry.systems and entry.systems[0][0] == "-":
                self._unusual[:, at] = [not {f"-{name}", "-"}.isdisjoint(entry.systems) for name in (*self.systems, "")]
        shapes = np.array([_CHANCES.get(kind, (0, 1)) for kind in Kind], np.float32)
        self._ceilings, self._halfway = shapes[self.levels].T

        legal, uses = np.unique(words.tokens.words[words.roles < DETERMINER], return_counts=True)
        self._word_table, self._word_uses = index_keys(legal), np.append(np.log1p(uses), 0).astype(np.float32)

    def find(self, keys: np.ndarray) -> np.ndarray:
        """For each key, its wordings in the singular and in the plural, or -1."""
        return self._by_form[positions(self._table, keys)]

    def legal_words(self, hashes: np.ndarray) -> np.ndarray:
        """How much the glossary uses each word. "Estoppel" is in many entries, and "teacher" in none."""
        return self._word_uses[positions(self._word_table, hashes)]

    def fit(self, words: Words, covers: list[str], *, to_print: bool) -> Fit:
        """A list `to_print` names the area of law even where the reporters of the text's own system would not."""
        evidence = self._cues.weigh(words.tokens, self._cues.find(words.tokens), self._grammar.tokenize(covers))
        areas = self._cues.section_areas
        strength = np.where(self._whole_areas, evidence.areas[:, areas], evidence.sections)
        evidence = evidence._replace(sections=strength)
        leads = _against_best(strength, evidence.sections[:, ~self._whole_areas])
        area_leads = np.where(areas < 0, leads, _against_best(evidence.areas, evidence.areas)[:, areas])
        leads = np.where(self._whole_areas, area_leads, leads)

        subject = self.levels == Kind.SUBJECT
        context = np.sqrt(leads * area_leads)[:, self.sections]
        context = np.where(subject, context * context * context, np.where(self.levels == Kind.FORMULA, 1, context))
        cues = np.where(subject, strength[:, self.sections], evidence.lines[:, self.lines])
        shown = cues * cues / (cues * cues + self._halfway**2)
        chance = self._ceilings * context * shown * self._choices[evidence.systems]
        if not to_print:
            chance *= np.where(self._unusual[evidence.systems], np.float32(_UNUSUAL), np.float32(1))
        # A term has no chance of its own here, so among terms the one whose subject leads is taken.
        merit = ((chance + context * np.float32(1e-3)) * 2**30).astype(np.int64) << 24 | np.arange(len(subject))
        entries = np.maximum.reduceat(merit, self._firsts, axis=1) & 2**24 - 1 if len(subject) else merit
        best = np.take_along_axis(chance, entries, axis=1) + np.float32(np.exp(UNFIT))
        return Fit(entries, np.log(best / (1 - best)), evidence, leads, area_leads)

    def features(self, fit: Fit, texts: np.ndarray, wordings: np.ndarray) -> dict[str, np.ndarray]:
        """For rows that each have a text and a wording. All are 0 for a wording of -1."""
        rows, size = np.flatnonzero(wordings >= 0), len(wordings)
        texts, wordings = texts[rows], wordings[rows]
        entries = fit.entries[texts, wordings]
        lines, sections, evidence = self.lines[entries], self.sections[entries], fit.evidence
        choices = self._choices[evidence.systems[texts], entries]
        odds = fit.odds[texts, wordings]
        values = {
            "glossary_level": np.where(choices > 0, self.levels[entries], Kind.TERM),
            "glossary_choice": choices,
            "glossary_vague": self.vague[entries],
            "heading_fit": odds - UNFIT,
            "heading_behind": fit.odds.max(axis=1, initial=UNFIT)[texts] - odds,
            "heading_cues": evidence.lines[texts, lines],
            "heading_opening": evidence.opening[texts, lines],
            "subject_cues": evidence.sections[texts, sections],
            "subject_lead": fit.leads[texts, sections],
            "area_lead": fit.area_leads[texts, sections],
        }
        columns = np.zeros((len(values), size), np.float32)
        columns[:, rows] = list(values.values())
        return dict(zip(values, columns, strict=True))


def _against_best(values: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    return np.minimum(values / rivals.max(axis=1, keepdims=True, initial=1e-6), 1)


def _choices(tags: list[list[str]], lines: np.ndarray, order: np.ndarray, systems: list[str]) -> np.ndarray:
    """For each legal system, and last for none, how readily its reporters write each entry of a line.

    A system's own entries come first, then those with no tag. Other systems' entries get 0.
    """
    in_file = np.empty_like(lines)
    in_file[order] = lines
    untagged = np.array([not own or own[0][0] == "-" for own in tags], bool)
    tagged = np.flatnonzero(~untagged).tolist()
    choices = np.zeros((len(systems) + 1, len(tags)), np.float32)
    for row, system in zip(choices, [*systems, None], strict=True):
        own = np.array([at for at in tagged if system in tags[at]], np.int64)
        usable = np.append(own, np.flatnonzero(untagged))
        usable = usable[np.argsort(in_file[usable], kind="stable")]
        row[usable] = _SECOND_CHOICE ** np.minimum(
            np.arange(len(usable)) - np.searchsorted(in_file[usable], in_file[usable]), 2
        )
    return choices[:, order]
