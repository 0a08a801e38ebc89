"""Corpora: files with a record for each document.

Each file format has a module. Tables go through `tables`, which finds the header, and keyed records through `nesting`,
which finds them inside a download. Both end in `records`, which makes the document.
"""
