"""Searching for small edits that keep an input's meaning and change the model's answer."""
