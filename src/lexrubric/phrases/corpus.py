from lexrubric.phrases.training.corpus import prepare  # noqa: F401
