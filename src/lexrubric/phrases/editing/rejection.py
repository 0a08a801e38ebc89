"""What a law reporter would strike out of a list: fragments, names and boilerplate."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from lexrubric.phrases.candidates.background import RAREST, Background
from lexrubric.phrases.candidates.spans import phrase_keys
from lexrubric.phrases.candidates.words import ACT, DETERMINER, GENITIVE, Grammar
from lexrubric.phrases.language_data import items, word_lists
from lexrubric.phrases.proposals import Proposal
from lexrubric.text.tokens import LOWER, NUMBER, UPPER

_CAPITALISE_NOUNS = ("de", "lb")
_STOCK_WORD, _STOCK_TERM = 0.35, 0.6  # the share of all legal texts above which a word tells nothing about one


class Phrases:
    """The proposals of several texts, as words. Every test gives one answer for each proposal."""

    def __init__(self, proposals: Sequence[Proposal], languages: np.ndarray, background: Background) -> None:
        self.words = background.grammar.read([proposal.wording for proposal in proposals])
        tokens = self.words.tokens
        self._background, self._languages = background, languages
        self._firsts, self._lasts = tokens.bounds[:-1], tokens.bounds[1:] - 1
        self._keys = phrase_keys(self.words)
        self._entries, self._word_entries = background.find(self._keys), background.find(tokens.words)
        self._places = np.array([len(proposal.places) // 2 for proposal in proposals])
        self._complete = np.array([proposal.complete for proposal in proposals])
        self._term = self._usually("in_thesaurus") > 0.5
        self.endorsed = np.array([proposal.endorsed for proposal in proposals])
        self.single = self._firsts == self._lasts
        self.rare = self._usually("spread") < np.log2(0.08)
        self.numbered = self._somewhere(tokens.shapes == NUMBER)

        content = self.words.roles < DETERMINER
        self._capital = content & (tokens.shapes != LOWER) & (tokens.shapes != NUMBER)
        self._all_capitals = ~self._somewhere(content & (tokens.shapes == LOWER) & (tokens.ends - tokens.starts > 1))
        self._is_act = (self.words.roles == ACT) & self._capital
        self._legislation = (self._is_act[self._firsts] | self._is_act[self._lasts]) & self._all_capitals & ~self.single

    def struck(self) -> np.ndarray:
        """A borrowed phrase is an editor's own wording, and stands."""
        english = self._languages == "en"
        name = self._name() & ~np.isin(self._languages, _CAPITALISE_NOUNS)
        return (self._places > 0) & (self._fragment() | (english & self._no_noun_phrase()) | name | self._boilerplate())

    def _fragment(self) -> np.ndarray:
        tokens, roles = self.words.tokens, self.words.roles
        loose_end = (roles[self._firsts] >= DETERMINER) | (roles[self._lasts] >= DETERMINER)
        letters = self.single & (tokens.ends[self._lasts] - tokens.starts[self._lasts] < 3)
        unnumbered_act = self._is_act[self._lasts] & (self.single | (roles[self._lasts - 1] == GENITIVE))
        clause = (self._lasts - self._firsts >= 4) & (self._places == 1) & ~self.endorsed & ~self._legislation
        return loose_end | letters | unnumbered_act | clause | ~self._complete

    def _no_noun_phrase(self) -> np.ndarray:
        """It starts with a verb, or ends with a verb or an adjective. An unknown word has the benefit of the doubt."""
        first, last = self._word_entries[self._firsts], self._word_entries[self._lasts]
        habit = self._background.column
        seldom_determined = (habit("determined", last) < 0.05) & ~self.endorsed
        adjective = ((habit("closed_right", last) < 0.45) | seldom_determined) & (habit("plural", last) < 0.05)
        verb = (habit("after_auxiliary", last) + habit("before_object", last) > 0.3) & (habit("determined", last) < 0.2)
        used_as_noun = ~self.single & (self._usually("determined") >= 0.5) & self.endorsed
        bad_end = (habit("spread", last) > RAREST) & (adjective | verb) & ~used_as_noun & ~self.numbered
        bad_end |= (habit("before_object", last) > 0.25) & (habit("plural", last) < 0.01) & ~self.endorsed
        bad_start = (habit("after_auxiliary", first) > 0.3) & (habit("determined", first) < 0.1)
        bad_start &= self._usually("determined") < 0.3  # "the unfair dismissal" shows an adjective
        return (bad_end | bad_start) & ~self._legislation & ~self._term

    def _name(self) -> np.ndarray:
        """A phrase is spelled from its place with the fewest capitals, so any that remain are always there."""
        tokens = self.words.tokens
        proper = self._capital & (self._background.column("lower_case", self._word_entries) < 0.1)
        ordinary = ~self.single & ((self._usually("lower_case") > 0.5) & ~self._somewhere(proper) | self._term)
        lone_name = self.single & proper[self._firsts] & (tokens.shapes[self._firsts] != UPPER)
        body = self._somewhere(np.isin(tokens.words, self._stock("bodies"))) & self._all_capitals
        return (lone_name | body | (self._somewhere(self._capital) & ~ordinary & ~self.endorsed)) & ~self._legislation

    def _boilerplate(self) -> np.ndarray:
        stock = np.isin(self._keys, self._stock("boilerplate"))
        stock |= self._somewhere(np.isin(self.words.tokens.words, self._stock("participants")))
        stock |= self.single & (self._usually("spread") > np.log2(np.where(self._term, _STOCK_TERM, _STOCK_WORD)))
        stock |= self.numbered & ~self._legislation  # a date, a sum, or a provision of no named act
        return stock & ~self.endorsed

    def _usually(self, habit: str) -> np.ndarray:
        return self._background.column(habit, self._entries)

    def _somewhere(self, marked: np.ndarray) -> np.ndarray:
        return np.logical_or.reduceat(marked, self._firsts)

    def _stock(self, name: str) -> np.ndarray:
        return _listed(self._background.grammar, name)


@cache
def _listed(grammar: Grammar, name: str) -> np.ndarray:
    return phrase_keys(grammar.read(items(word_lists("en").editing[name])))
