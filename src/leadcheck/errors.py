"""The errors and the warning that reach a user."""


class LeadcheckError(Exception):
    """Bad usage or input. The message names the file, the line where there is one, and the cause."""


class NoSourceError(LeadcheckError):
    """What was to be read could not be fetched. The input may be right, and a later run may succeed."""


class LeadcheckWarning(UserWarning):
    """What a command would print as a warning, such as that a file in a folder could not be read."""


def cause_of(error: OSError) -> str:
    """The system's words for a failure, in lower case, to end a message with: "permission denied"."""
    return (error.strerror or str(error)).lower()
