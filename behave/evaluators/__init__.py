"""Scoring a model on a labelled data set, after training or during it."""
