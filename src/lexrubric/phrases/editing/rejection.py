"""What a law reporter would strike out of a list: fragments, names and boilerplate."""

from functools import lru_cache

import numpy as np

from lexrubric.phrases.candidates.background import RAREST, Background
from lexrubric.phrases.candidates.spans import phrase_keys
from lexrubric.phrases.candidates.words import ACT, DETERMINER, GENITIVE, Grammar
from lexrubric.phrases.language_data import Traits, items, word_lists
from lexrubric.phrases.proposals import Kind, Proposals
from lexrubric.text.tokens import LOWER, NUMBER, SPACE, UPPER

_SELDOM = 0.08
_STOCK_WORD, _STOCK_TERM = 0.35, 0.6  # the share of all legal texts above which a word tells nothing about one


class Phrases:
    """The proposals of several texts, as words. Every test gives one answer for each proposal."""

    def __init__(self, proposals: Proposals, lang: str, background: Background) -> None:
        self.words = background.grammar.read(proposals.wordings)
        tokens = self.words.tokens
        self._background, self._lang = background, lang
        self._firsts, self._lasts = tokens.bounds[:-1], tokens.bounds[1:] - 1
        self._keys = phrase_keys(self.words)
        self._entries, self._word_entries = background.find(self._keys), background.find(tokens.words)
        self._places, self._complete = np.diff(proposals.place_bounds), proposals.complete
        self._endorsed, self._kinds, self._closely = proposals.endorsed, proposals.kinds, proposals.edited_closely
        self._term = self._usually("in_thesaurus") > 0.5
        self.single = self._firsts == self._lasts
        self.rare = self._usually("spread") < np.log2(0.08)
        self.numbered = self._somewhere(tokens.shapes == NUMBER)

        content = self.words.roles < DETERMINER
        self._capital = content & (tokens.shapes != LOWER) & (tokens.shapes != NUMBER)
        self._all_capitals = ~self._somewhere(content & (tokens.shapes == LOWER) & (tokens.ends - tokens.starts > 1))
        self._is_act = (self.words.roles == ACT) & self._capital
        self.legislation = (self._is_act[self._firsts] | self._is_act[self._lasts]) & self._all_capitals & ~self.single

    def struck(self) -> np.ndarray:
        """A borrowed phrase is an editor's own wording, and a heading or term is the glossary's. Both stand."""
        traits = word_lists(self._lang).traits
        faulty = self._fragment() | self._boilerplate()
        if traits.plural_forms:
            faulty |= self._no_noun_phrase()
        elif traits.articles and not self._background.grammar.traits.plural_forms:  # version 1 knew no articles
            faulty |= self._no_head_noun(traits)
        faulty |= self._rare_capitalised() if traits.capitalises_nouns else self._name()
        whole = self._complete | (not traits.plural_forms)  # outside English the word after it may well be a verb
        vouched = np.isin(self._kinds, (Kind.HEADING, Kind.SUBJECT)) | ((self._kinds == Kind.TERM) & whole)
        statute = self._somewhere(np.isin(self.words.tokens.words, self._stock("statutes")))
        vouched |= (self._kinds == Kind.STATUTE) & statute & ~np.isin(self._keys, self._stock("boilerplate"))
        formula = (self._kinds == Kind.FORMULA) & ~self._endorsed
        unreadable = (self._bare_provision() | self._stray_quote()) & self._closely
        return ((self._places > 0) & faulty & ~vouched) | formula | unreadable

    def _bare_provision(self) -> np.ndarray:
        """Reporters print "Article 6" straight after its act. In a list by score it would be of no act at all."""
        tokens, roles, _ = self.words
        act = (roles == ACT) | ((tokens.shapes == UPPER) & (tokens.ends - tokens.starts > 1))
        return np.isin(tokens.words[self._firsts], self._stock("provisions")) & self.numbered & ~self._somewhere(act)

    def _stray_quote(self) -> np.ndarray:
        """It closes a quotation that it did not open, as in "piano» o «programma", or leaves one open."""
        tokens, stray = self.words.tokens, np.zeros(len(self._firsts), np.bool_)
        for opener, closer in ("«»", "“”"):
            opens, closes = (np.flatnonzero(tokens.codes == ord(mark)) for mark in (opener, closer))
            rows = np.searchsorted(tokens.origins, closes, side="right") - 1
            stray[rows[np.searchsorted(opens, tokens.origins[rows]) == np.searchsorted(opens, closes)]] = True
            rows = np.searchsorted(tokens.origins, opens, side="right") - 1
            stray[rows[np.searchsorted(closes, opens) == np.searchsorted(closes, tokens.origins[rows + 1])]] = True
        return stray

    def _no_head_noun(self, traits: Traits) -> np.ndarray:
        """For a language other than English: its head seldom follows an article, or it ends with a verb."""
        heads = self._firsts if traits.head_first else self._lasts
        habit, head, last = self._background.column, self._word_entries[heads], self._word_entries[self._lasts]
        no_noun = (habit("spread", head) > RAREST) & (habit("determined", head) < _SELDOM)
        if traits.capitalises_nouns:
            no_noun = ~self._capital[heads]
        verb = (habit("after_auxiliary", last) + habit("before_object", last) > 0.3) & (habit("determined", last) < 0.2)
        return (no_noun | (verb & ~self._capital[self._lasts])) & ~self._endorsed & ~self._term & ~self.numbered

    def _rare_capitalised(self) -> np.ndarray:
        """Where every noun has a capital, a name shows by an abbreviation or by two capitalised words together."""
        tokens = self.words.tokens
        pairs = self._capital & np.append(False, self._capital[:-1]) & (tokens.breaks == SPACE)
        return self._somewhere(pairs | (tokens.shapes == UPPER)) & ~self._endorsed

    def _fragment(self) -> np.ndarray:
        tokens, roles = self.words.tokens, self.words.roles
        second = np.minimum(self._firsts + 1, self._lasts)
        loose_end = (roles[self._firsts] >= DETERMINER) | (roles[self._lasts] >= DETERMINER)
        first_letters = tokens.ends[self._firsts] - tokens.starts[self._firsts]
        letters = np.where(self.single, first_letters < 3, (first_letters == 1) & (tokens.breaks[second] == SPACE))
        unnumbered_act = self._is_act[self._lasts] & (self.single | (roles[self._lasts - 1] == GENITIVE))
        clause = (self._lasts - self._firsts >= 4) & (self._places == 1) & ~self._endorsed & ~self.legislation
        return loose_end | letters | unnumbered_act | clause | ~self._complete

    def _no_noun_phrase(self) -> np.ndarray:
        """It starts with a verb, or ends with a verb or an adjective. An unknown word has the benefit of the doubt."""
        first, last = self._word_entries[self._firsts], self._word_entries[self._lasts]
        habit = self._background.column
        seldom_determined = (habit("determined", last) < 0.05) & ~self._endorsed
        adjective = ((habit("closed_right", last) < 0.45) | seldom_determined) & (habit("plural", last) < 0.05)
        verb = (habit("after_auxiliary", last) + habit("before_object", last) > 0.3) & (habit("determined", last) < 0.2)
        used_as_noun = ~self.single & (self._usually("determined") >= 0.5) & self._endorsed
        bad_end = (habit("spread", last) > RAREST) & (adjective | verb) & ~used_as_noun & ~self.numbered
        bad_end |= (habit("before_object", last) > 0.25) & (habit("plural", last) < 0.01) & ~self._endorsed
        bad_start = (habit("after_auxiliary", first) > 0.3) & (habit("determined", first) < 0.1)
        bad_start &= self._usually("determined") < 0.3  # "the unfair dismissal" shows an adjective
        return (bad_end | bad_start) & ~self.legislation & ~self._term

    def _name(self) -> np.ndarray:
        """A phrase is spelled from its place with the fewest capitals, so any that remain are always there."""
        tokens = self.words.tokens
        proper = self._capital & (self._background.column("lower_case", self._word_entries) < 0.1)
        ordinary = ~self.single & ((self._usually("lower_case") > 0.5) & ~self._somewhere(proper) | self._term)
        lone_name = self.single & proper[self._firsts] & (tokens.shapes[self._firsts] != UPPER)
        body = self._somewhere(np.isin(tokens.words, self._stock("bodies"))) & self._all_capitals
        return (lone_name | body | (self._somewhere(self._capital) & ~ordinary & ~self._endorsed)) & ~self.legislation

    def _boilerplate(self) -> np.ndarray:
        stock = np.isin(self._keys, self._stock("boilerplate"))
        stock |= self._somewhere(np.isin(self.words.tokens.words, self._stock("participants")))
        stock |= self.single & (self._usually("spread") > np.log2(np.where(self._term, _STOCK_TERM, _STOCK_WORD)))
        stock |= self.numbered & ~self.legislation  # a date, a sum, or a provision of no named act
        return stock & ~self._endorsed

    def _usually(self, habit: str) -> np.ndarray:
        return self._background.column(habit, self._entries)

    def _somewhere(self, marked: np.ndarray) -> np.ndarray:
        return np.logical_or.reduceat(marked, self._firsts)

    def _stock(self, name: str) -> np.ndarray:
        return _listed(self._background.grammar, self._lang, name)


@lru_cache(maxsize=128)
def _listed(grammar: Grammar, lang: str, name: str) -> np.ndarray:
    return phrase_keys(grammar.read(items(word_lists(lang).editing.get(name, ""))))
