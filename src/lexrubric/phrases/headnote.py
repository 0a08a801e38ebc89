from lexrubric.phrases.candidates.printed_summary import without_printed_summary as without_headnote  # noqa: F401
