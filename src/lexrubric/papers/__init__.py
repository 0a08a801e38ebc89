"""The two papers' own methods. They need the `papers` extra, and are imported only when used."""
