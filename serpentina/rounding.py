"""Averages as people round them. Python's `round` and Babel take a half to the even digit."""

from decimal import ROUND_HALF_UP, Decimal


def to_one_decimal(value: float) -> Decimal:
    """
    >>> [str(to_one_decimal(value)) for value in (8.25, 8.35, 8.249, 8)]
    ['8.3', '8.4', '8.2', '8.0']
    """
    return Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
