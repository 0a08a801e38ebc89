"""Finding the catchphrases of a judgment: training and prediction."""
