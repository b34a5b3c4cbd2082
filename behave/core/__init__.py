"""The data model: cases, predictions, expectations and results, with the registry and errors."""
