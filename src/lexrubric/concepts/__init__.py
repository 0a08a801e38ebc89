"""Assigning thesaurus concepts to documents: training and prediction."""
