"""A package, so that each browser starts once for all these tests, and is closed before any others run."""
