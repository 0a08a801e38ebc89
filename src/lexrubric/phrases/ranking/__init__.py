"""Describing each candidate by named features, and scoring it."""

from lexrubric.phrases.proposals import MOST_PLACES, Proposal  # noqa: F401
