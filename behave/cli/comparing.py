"""`behave compare`."""


def compare() -> None:
    raise NotImplementedError
