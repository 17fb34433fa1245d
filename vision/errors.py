from scoring.errors import InputError


class PhotoError(InputError):
    """A file that cannot be opened as a photo."""


class NoTableError(InputError):
    """A photo that shows no 2 × 6 table, or more than one."""
