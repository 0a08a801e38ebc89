"""From indexed judgments to a model."""
