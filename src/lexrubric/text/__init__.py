"""Tokens, sentences, citations and language: written once, for every task."""
