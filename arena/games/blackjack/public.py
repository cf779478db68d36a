"""What a blackjack bot imports from arena."""

from arena.games.blackjack.actions import DECLINE as DECLINE
from arena.games.blackjack.actions import DOUBLE as DOUBLE
from arena.games.blackjack.actions import HIT as HIT
from arena.games.blackjack.actions import INSURE as INSURE
from arena.games.blackjack.actions import SIT_OUT as SIT_OUT
from arena.games.blackjack.actions import SPLIT as SPLIT
from arena.games.blackjack.actions import STAND as STAND
from arena.games.blackjack.actions import SURRENDER as SURRENDER
from arena.games.blackjack.actions import bet as bet
from arena.games.blackjack.charts import check_blackjack_chart as check_blackjack_chart
from arena.games.blackjack.views import BlackjackOpening as BlackjackOpening
from arena.games.blackjack.views import BlackjackResult as BlackjackResult
from arena.games.blackjack.views import BlackjackView as BlackjackView
