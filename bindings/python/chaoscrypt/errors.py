"""One class for each way in which a call fails. A message gives the cause and the way out."""


class Error(Exception):
    """The base of them all."""


class NotEncryptedError(Error):
    """No footer, envelope or sealed original was found."""


class WrongKeyError(Error):
    """The header is whole, and no slot opens with this key."""


class DamagedError(Error):
    """It was encrypted once and has changed since, or the context is another."""


class NewerFormatError(Error):
    """A later release wrote it."""


class ChaosRefusedError(Error):
    """It has scheme `chaos`, which opens only with `allow_chaos=True`."""


class BadArgumentError(Error, ValueError):
    """The call itself is wrong."""


class LimitExceededError(Error):
    """A size or a cost is past its limit."""


class NoGpuError(Error):
    """There is no suitable CUDA device, driver or build."""


class GpuError(Error):
    """A CUDA call failed."""


class InputOutputError(Error, OSError):
    """A file cannot be read or written, or the operating system or OpenSSL failed."""
