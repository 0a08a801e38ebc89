"""From the bytes of one document to its text, with one module for each format."""
