"""The queue of documents to review, and the reviewers' decisions, in one SQLite file."""
