"""The ways in which a blueprint file can go wrong."""


class Invalid(Exception):
    """A fault that Authentik handles: the file's status becomes `error`."""


class Unhandled(Exception):
    """A fault that Authentik does not catch: the file rolls back and no status says so."""


class Unreadable(Exception):
    """A file that discovery passes over with only a line in the log."""
