"""From a text to the phrases that it could be indexed by."""
