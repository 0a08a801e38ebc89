"""Describing each candidate by named features, and scoring it."""
