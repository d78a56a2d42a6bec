"""The errors that hexledger raises on purpose. Any other exception is a bug."""


class HexledgerError(Exception):
    """Base of every error below. Its text is written for the user."""


class UnusableInput(HexledgerError):
    """A file or an argument that hexledger cannot work with at all."""


class NotALog(UnusableInput):
    """The file is not a ledger, or is one from a newer release."""


class Damage(HexledgerError):
    """A log that fails its checksums or contradicts itself."""


class Conflict(HexledgerError):
    """Another writer holds the log, or has changed it."""
