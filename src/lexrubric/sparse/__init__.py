"""Sparse matrices: the one type (`rows`), its products (`products`), and its forms in a model (`storage`).

SciPy has the same layout, but importing it would add a third to the time for one document.
"""
