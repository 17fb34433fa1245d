"""Mistakes that a user can make. They carry facts; `ui.messages` words them in each language."""


class InputError(ValueError):
    """`code` names the kind of mistake and `facts` its particulars."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={fact}" for name, fact in self.facts.items())])


class TableError(InputError):
    """Text or cards that make no table."""
