"""References to `cases` and `legislation` in a text, with one grammar for each legal system."""
