"""Running replicas of a model on a Ray cluster."""

from behave.predict.cluster.predictor import replicas

__all__ = ["replicas"]
