"""The project's own vocabulary of headings and terms of art, and what it says of a text."""
