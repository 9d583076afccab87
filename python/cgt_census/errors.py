"""The exceptions of the package."""


class Error(Exception):
    """Any of the three below."""


class InputError(Error, ValueError):
    """A game, a position, a file or an argument is wrong. The message says where."""


class LimitError(Error, OverflowError):
    """An exact answer needs more than the budget of steps, a larger number, or a longer text."""


class DataError(Error):
    """A dataset is missing, incomplete or damaged."""
