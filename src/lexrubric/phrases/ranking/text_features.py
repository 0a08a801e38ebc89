"""The shortlist of each text, and what can be said of each phrase on it without any editor's labels."""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates.background import HABITS, RAREST, Background
from lexrubric.phrases.candidates.spans import USES, Candidates, find_candidates, tally
from lexrubric.phrases.candidates.words import ACT, DETERMINER, IN_CUE_SENTENCE, PLURAL, Words
from lexrubric.phrases.ranking.history import History, topic_weights
from lexrubric.text.citations import cited_acts
from lexrubric.text.tokens import NUMBER, SLASH

Features = dict[str, np.ndarray]

_SHORT_TEXT = 400  # tokens: so early in a text, one mention is enough


class Shortlist(NamedTuple):
    """A row for each form, singular or plural, of the candidates worth describing, in the order of their texts."""

    words: Words
    found: Candidates
    rows: np.ndarray  # in `found`
    keys: np.ndarray
    texts: np.ndarray
    plural: np.ndarray
    leads: np.ndarray  # true for one form of each candidate
    starts: np.ndarray  # the first and last token of its first place
    ends: np.ndarray
    common: np.ndarray  # its entry in the background
    in_history: np.ndarray  # and in the history
    uses: dict[str, np.ndarray]


def shortlist(words: Words, background: Background, history: History) -> Shortlist:
    """Most n-grams occur once and nowhere else. Those are left out, unless the text gives them a prominent place."""
    found = find_candidates(words, *history.known)
    texts = np.repeat(np.arange(len(found.bounds) - 1, dtype=np.int32), np.diff(found.bounds))
    starts = found.place_tokens.take(found.firsts)
    common, in_history = background.find(found.keys), history.find(found.keys)
    early = starts - words.tokens.bounds.take(texts) < _SHORT_TEXT
    prominent = early | (words.marks.take(starts) & IN_CUE_SENTENCE != 0)
    established = (found.counts > 1) | (common >= 0)
    given = (in_history >= 0) & (in_history < history.phrase_count)
    rows = np.flatnonzero(given | (found.regular & (established | prominent)))

    uses = tally(words, found, rows)
    count, plurals, closed = (uses[USES.index(name)] for name in ("count", "plural", "closed"))
    kept = given[rows] | (closed > 0) | (count > 1) | ((common[rows] >= 0) & (found.lengths[rows] <= 2))
    ends = starts[rows] + found.lengths[rows] - 1
    # Editors often index "fundamental rights" in the singular; "goods" and "premises" have none.
    has_singular = background.column("plural", background.find(words.tokens.words[ends])) < 0.85
    has_singular |= history.count("given", in_history[rows]) > history.count("given_plural", in_history[rows])
    forms = np.column_stack([kept & ((count > plurals) | has_singular), kept & (plurals > 0)])
    chosen, plural = np.divmod(np.flatnonzero(forms), 2)
    rows = rows[chosen]
    return Shortlist(
        *(words, found, rows, found.keys[rows], texts[rows], plural.astype(bool), np.diff(rows, prepend=-1) != 0),
        *(starts[rows], ends[chosen], common[rows], in_history[rows]),
        dict(zip(USES, uses.take(chosen, axis=1), strict=True)),
    )


def describe(listed: Shortlist, background: Background) -> Features:
    features = _usage(listed) | _habits(listed, background) | _citations(listed)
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
