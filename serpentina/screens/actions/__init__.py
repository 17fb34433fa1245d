"""What taps do. A template's `data-do` names one of these functions."""

from serpentina.screens.actions import (
    board,
    managing,
    navigation,
    people,
    placing,
    practising,
    recording,
    reviewing,
)
from serpentina.screens.actions.registry import ACTIONS, run_action

__all__ = [
    "ACTIONS",
    "board",
    "managing",
    "navigation",
    "people",
    "placing",
    "practising",
    "recording",
    "reviewing",
    "run_action",
]
