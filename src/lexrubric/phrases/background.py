from lexrubric.phrases.candidates.background import Background  # noqa: F401
