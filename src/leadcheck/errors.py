"""The one error that reaches a user."""


class LeadcheckError(Exception):
    """Bad usage or input. The message names the file, the line where there is one, and the cause."""


def cause_of(error: OSError) -> str:
    """The system's words for a failure, in lower case, to end a message with: "permission denied"."""
    return (error.strerror or str(error)).lower()
