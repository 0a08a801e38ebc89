"""Training the default engine. `model` runs the steps in order; a trained model needs nothing from here."""

from lexrubric.concepts.training.model import train

__all__ = ["train"]
