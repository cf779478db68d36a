"""The actions that traditional brag adds to poker's."""

from arena.games.actions import Action, action_kind

SEES = action_kind("SEE", 5)
LOOKS = action_kind("LOOK", 6)

SEE = Action(SEES)
"""Pays double to see the one other bidder's hand. The seer loses a tie."""
LOOK = Action(LOOKS)
"""Stops playing blind. The same player then acts again."""
