"""What can be said of each phrase on a shortlist without any editor's labels."""

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates.background import HABITS, RAREST, Background
from lexrubric.phrases.candidates.words import ACT, DETERMINER, GENITIVE, LINK, PLURAL
from lexrubric.phrases.language import Language
from lexrubric.phrases.ranking.history import topic_weights
from lexrubric.phrases.ranking.shortlist import Shortlist
from lexrubric.text.citations import cited_acts
from lexrubric.text.tokens import LOWER, NUMBER, PUNCTUATION, SLASH, SPACE, UPPER

Features = dict[str, np.ndarray]

_USUALLY_DETERMINED = 0.3  # stands in for how often a word follows an article, in a language that has none


def describe(listed: Shortlist, language: Language) -> Features:
    features = _usage(listed) | _habits(listed, language.background) | _citations(listed)
    features |= _wording(listed, language, features) | _statutes(listed, features)
    features["tfidf"] = topic_weights(features["count"], features["spread"])
    features["weight"] = features["tfidf"] / np.log(features["text_length"] + 30)
    return features


def over_words(listed: Shortlist, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum and the mean of a value for each token, over the content words of each phrase."""
    totals, sizes = np.zeros((2, len(listed.starts)), np.float32)
    _sum_words(listed.starts, listed.ends, listed.words.roles, values.astype(np.float32, copy=False), totals, sizes)
    return totals, totals / np.maximum(sizes, 1)


@kernel
def _sum_words(
    starts: np.ndarray, ends: np.ndarray, roles: np.ndarray, values: np.ndarray, totals: np.ndarray, sizes: np.ndarray
) -> None:
    for row in range(len(starts)):
        total, size = 0.0, 0
        for token in range(np.uint64(starts[row]), np.uint64(ends[row] + 1)):
            content = roles[token] < DETERMINER
            total += values[token] * content
            size += content
        totals[row], sizes[row] = total, size


def _citations(listed: Shortlist) -> Features:
    """For the fullest citation of an act, such as "Regulation (EC) No 44/2001": how often the text cites that act."""
    tokens, lengths = listed.words.tokens, listed.found.lengths[listed.rows]
    acts = np.zeros(len(tokens.words), np.int64)
    cited_acts(tokens.codes, tokens.starts, tokens.ends, tokens.breaks, tokens.shapes, acts)
    places = np.flatnonzero(acts)
    acts[places] |= (np.searchsorted(tokens.bounds, places, side="right") - 1) << 32  # an act in a text
    cited, counts = np.unique(acts[places], return_counts=True)
    most = np.ones(len(tokens.bounds))
    np.maximum.at(most, cited >> 32, counts)

    named = (listed.words.roles[listed.starts] == ACT) & (tokens.breaks[listed.ends] == SLASH)
    named &= listed.words.marks[listed.starts] & PLURAL == 0
    rows = np.flatnonzero(named & (lengths > 2) & (lengths <= 5))
    act = np.maximum(acts[listed.ends[rows] - 1], acts[listed.ends[rows] - 2])
    rows, act = rows[act > 0], act[act > 0]
    by_length = np.argsort(-lengths[rows], kind="stable")
    act, fullest = np.unique(act[by_length], return_index=True)
    rows = rows[by_length[fullest]]
    mentions, share = np.zeros((2, len(lengths)), np.float32)
    mentions[rows] = counts[np.searchsorted(cited, act)]
    share[rows] = mentions[rows] / most[act >> 32]
    return {"act_mentions": mentions, "act_share": share}


def _wording(listed: Shortlist, language: Language, features: Features) -> Features:
    """Whether a phrase is a noun phrase and sounds legal, in terms that mean the same in every language."""
    traits, legal = language.grammar.traits, language.glossary.legal_words(listed.words.tokens.words)
    head, heads = ("first", listed.starts) if traits.head_first else ("last", listed.ends)
    if traits.capitalises_nouns:
        noun = np.where(listed.words.tokens.shapes[heads] != LOWER, 1 - features["last_lower_case"].clip(0, 1), 0) / 2
        name = features["capitalised_share"] * (features["length"] > 1 + features["function_words"])
    else:
        noun = features[f"{head}_determined"] if traits.articles else np.full(len(heads), _USUALLY_DETERMINED)
        name = features["capitalised_share"]
    return {
        "noun": noun.astype(np.float32),
        "name": name.astype(np.float32),
        "head_first": np.full(len(heads), traits.head_first),
        "head_legal": legal[heads],
        "word_legal": over_words(listed, legal)[1],
        "legal_share": over_words(listed, legal > 0)[1],
    }


def _statutes(listed: Shortlist, features: Features) -> Features:
    """For the whole title of an Act, such as "Limitation Act 1980": how much the text dwells on that Act."""
    (tokens, roles, _), ends = listed.words, listed.ends
    dated = (tokens.shapes[ends] == NUMBER) & (tokens.ends[ends] - tokens.starts[ends] == 4)
    kinds = ends - dated
    rows = np.flatnonzero((roles[kinds] == ACT) & (kinds > listed.starts) & (features["numbers"] == dated))
    capitalised = (roles < DETERMINER) & (tokens.shapes != LOWER) & (tokens.shapes != NUMBER)
    fits = np.append(0, np.cumsum(capitalised | (roles == GENITIVE) | (roles == LINK)))
    starts, kinds = listed.starts[rows], kinds[rows]
    whole = (fits[kinds + 1] - fits[starts] == kinds + 1 - starts) & capitalised[kinds - 1]
    after_name = capitalised[starts - 1] | (
        np.isin(roles[starts - 1], (GENITIVE, LINK)) & capitalised[starts - 2] & (tokens.breaks[starts - 1] == SPACE)
    )
    after_name &= tokens.breaks[starts] == SPACE
    # "The Tribunals, Courts and Enforcement Act" has no "Courts and Enforcement Act" in it.
    after_name |= capitalised[starts - 1] & (tokens.breaks[starts] == PUNCTUATION) & (roles[starts - 2] == DETERMINER)
    # Nor is there a "European Convention" in the European Convention on Human Rights.
    last = np.minimum(kinds + 2, len(roles) - 1)
    runs_on = np.isin(roles[last - 1], (GENITIVE, LINK)) & capitalised[last] & (tokens.breaks[last - 1] == SPACE)
    whole &= ~(runs_on & (kinds - starts == 1) & (tokens.ends[kinds] - tokens.starts[kinds] > len("Rules")))
    rows = rows[whole & ~after_name & (features["form_share"][rows] > 0)]

    texts = listed.texts[rows]
    own = np.where(dated[rows], features["prefix_count"][rows], features["count"][rows])
    own = own + _short_mentions(listed, rows, dated[rows])
    # A title counts alike with and without its year.
    undated = np.where(dated[rows], listed.found.prefixes[listed.rows[rows]], listed.rows[rows])
    acts = np.unique(undated, return_inverse=True)[1]
    by_act = np.zeros(len(rows))
    np.maximum.at(by_act, acts, own)
    own = by_act[acts]
    most = np.ones(len(tokens.bounds))
    np.maximum.at(most, texts, own)
    mentions, share = np.zeros((2, len(ends)), np.float32)
    mentions[rows], share[rows] = own, own / most[texts]
    return {"statute_mentions": mentions, "statute_share": share}


def _short_mentions(listed: Shortlist, titles: np.ndarray, dated: np.ndarray) -> np.ndarray:
    """For the rows of some titles: how often the text says "the 1980 Act", the initials that it gave, or "the Act"."""
    (tokens, roles, _), texts, ends = listed.words, listed.texts[titles].astype(np.int64), listed.ends[titles]

    def uses(places: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """How many of the `places` of each title's text have the same word as its `wanted` token."""
        held = np.sort((np.searchsorted(tokens.bounds, places, side="right") - 1) << 32 | tokens.words[places])
        keys = texts << 32 | tokens.words[wanted]
        return np.searchsorted(held, keys, side="right") - np.searchsorted(held, keys)

    kinds = np.flatnonzero((roles == ACT) & (tokens.shapes != LOWER) & (tokens.breaks == SPACE))
    by_year = uses(kinds[tokens.shapes[kinds - 1] == NUMBER] - 1, ends) * dated

    # The initials come soon after the title, as in `Act 1958 (Cth) (the "MA")`.
    near = np.minimum(ends[:, None] + np.arange(1, 5), tokens.bounds[texts + 1, None] - 1)
    initials = (tokens.shapes[near] == UPPER) & (tokens.ends[near] - tokens.starts[near] > 1)
    initials &= tokens.codes[tokens.starts[near]] == tokens.codes[tokens.starts[listed.starts[titles]], None]
    defined = near[np.arange(len(near)), initials.argmax(axis=1)]
    by_initials = uses(np.flatnonzero(tokens.shapes == UPPER), defined) * initials.any(axis=1)

    # "The Act" is taken for the first one that the text names.
    first = np.full(len(tokens.bounds), len(roles))
    np.minimum.at(first, texts, listed.starts[titles])
    bare = uses(kinds[roles[kinds - 1] == DETERMINER], ends - dated) * (listed.starts[titles] == first[texts])
    return by_year + by_initials + bare / 2


def _usage(listed: Shortlist) -> Features:
    """How the text itself uses each phrase."""
    found, rows, uses, tokens = listed.found, listed.rows, listed.uses, listed.words.tokens
    count = uses["count"]
    first, limit = tokens.bounds[listed.texts], tokens.bounds[listed.texts + 1]
    length = (limit - first).astype(np.float32)
    last = found.place_tokens[found.lasts[rows]]
    counts = np.append(found.counts, np.int32(0))
    extended = np.zeros((2, len(counts)), np.int32)
    np.maximum.at(extended[0], found.prefixes, found.counts)
    np.maximum.at(extended[1], found.suffixes, found.counts)
    shares = ("closed_left", "closed_right", "closed", "determined", "before_of", "capitalised", "lower_case", "cued")
    return {
        **{name: uses[name] for name in ("count", "closed", "in_quotes", "heading", "cued", "opening", "closing")},
        **{f"{name}_share": uses[name] / count for name in shares},
        "is_plural": listed.plural,
        "form_share": np.where(listed.plural, uses["plural"], count - uses["plural"]) / count,
        "density": count / length,
        "text_length": length,
        "first_place": listed.starts - first,
        "first_place_share": (listed.starts - first) / length,
        "last_place": limit - last,
        "reach": (last - listed.starts) / length,
        "length": found.lengths[rows],
        "regular": found.regular[rows],
        "numbers": over_words(listed, tokens.shapes == NUMBER)[0],
        "function_words": found.lengths[rows] - over_words(listed, np.ones(len(tokens.words), np.float32))[0],
        "last_letters": tokens.ends[listed.ends] - tokens.starts[listed.ends],
        "extended_right": extended[0][rows] / count,
        "extended_left": extended[1][rows] / count,
        "prefix_count": counts[found.prefixes[rows]],
        "prefix_share": count / np.maximum(counts[found.prefixes[rows]], 1),
        "suffix_share": count / np.maximum(counts[found.suffixes[rows]], 1),
    }


def _habits(listed: Shortlist, background: Background) -> Features:
    """How other texts use each phrase, and the words in it."""
    entries = background.find(listed.words.tokens.words)
    features = {name: background.column(name, listed.common) for name in ("spread", "in_thesaurus")}
    features["is_unknown"] = features["spread"] == RAREST
    features |= {f"usually_{name}": background.column(name, listed.common) for name in ("repeated", *HABITS)}
    for side, at, names in (
        ("first", entries[listed.starts], ("closed_left", "closed_right", "determined")),
        ("last", entries[listed.ends], ("closed_right", "determined", "before_of", "plural")),
    ):
        for name in ("spread", "repeated", "after_auxiliary", "before_object", "lower_case", *names):
            features[f"{side}_{name}"] = background.column(name, at)
    total, features["word_spread"] = over_words(listed, background.column("spread", entries))
    features["cohesion"] = features["spread"] - total
    features["completion"] = features["spread"] - np.minimum(features["first_spread"], features["last_spread"])
    features["word_repeated"] = over_words(listed, background.column("repeated", entries))[1]
    return features
