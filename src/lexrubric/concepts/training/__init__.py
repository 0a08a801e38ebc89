"""Training the default engine. `model` runs the steps in order; a trained model needs nothing from here."""

from lexrubric.concepts.training.model import train
from lexrubric.concepts.training.options import TrainingOptions
from lexrubric.concepts.training.user import train_for_user

__all__ = ["TrainingOptions", "train", "train_for_user"]
