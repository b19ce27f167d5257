"""What can go wrong. Each status of the C API has a class, which is also the built-in error that fits it."""


class Error(Exception):
    """The base of every error of Reducta. The message names the cause and the remedy."""


class ArgumentError(Error, ValueError):
    """An argument is out of range or malformed."""


class OptionError(Error, ValueError):
    """An option is unknown, has a bad value, or does not go with the call or with another option."""


class DataError(Error, ValueError):
    """The data is malformed or ambiguous, or is not a decision table."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class TooLargeError(Error, ValueError):
    """The input is larger than a documented limit."""


class BudgetError(Error, MemoryError):
    """The job does not fit in the memory budget."""


class StoppedError(Error, RuntimeError):
    """The call was cancelled, or ran out of time, before there was anything to return."""


class InternalError(Error, RuntimeError):
    """A fault in Reducta."""


class PartialWarning(UserWarning):
    """A limit that you set stopped a search, so its result is only the best so far."""


class IdentifierWarning(UserWarning):
    """An estimator left out features that name their rows, which it could only learn by heart."""
