"""The index of a user's judgments, and finding in it the cases that bear on a query."""
