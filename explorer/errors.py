"""The one error that users are meant to read."""


class InputError(ValueError):
    """Something that the user can mend. The message names the cause and the way out."""
