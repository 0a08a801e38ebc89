"""Headnotes: a judgment's areas of law, catchphrases, authorities, issue and outcome."""
