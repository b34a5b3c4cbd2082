"""`behave evaluate`."""


def evaluate() -> None:
    raise NotImplementedError
