"""`behave hunt`."""


def hunt() -> None:
    raise NotImplementedError
