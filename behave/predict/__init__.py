"""Running models: predictors, batching, class matching and the one runner."""
