"""Every action that a template's `data-do` can name. Importing a module registers its actions."""

import serpentina.screens.deal.entering
import serpentina.screens.deal.placing
import serpentina.screens.history.bin
import serpentina.screens.history.dating
import serpentina.screens.history.players
import serpentina.screens.history.reports
import serpentina.screens.live.corrections
import serpentina.screens.match.conflicts
import serpentina.screens.match.edits
import serpentina.screens.match.managing
import serpentina.screens.match.recording
import serpentina.screens.page.navigation
import serpentina.screens.page.settings
import serpentina.screens.practice.actions
import serpentina.screens.practice.puzzles
import serpentina.screens.practice.replay
import serpentina.screens.review.actions  # noqa: F401
from serpentina.screens.taps.registry import ACTIONS, run_action

__all__ = ["ACTIONS", "run_action"]
