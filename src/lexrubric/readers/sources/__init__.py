"""Where bytes come from: folders, archives and envelopes."""
