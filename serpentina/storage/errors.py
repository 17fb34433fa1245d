from scoring.errors import InputError


class StorageError(InputError):
    """A database or a backup that cannot be used. It is left as it was."""
