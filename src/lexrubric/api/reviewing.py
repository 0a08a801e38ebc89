"""Reviewing: putting documents and their suggestions before a person, and taking out what was decided."""

from lexrubric.review.desk import Review, default_folder
from lexrubric.review.records import Added, Choice

__all__ = ["Added", "Choice", "Review", "default_folder"]
