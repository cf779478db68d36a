"""What a blackjack bot imports from arena."""

from arena.games.banking.actions import DECLINE as DECLINE
from arena.games.banking.actions import DOUBLE as DOUBLE
from arena.games.banking.actions import HIT as HIT
from arena.games.banking.actions import INSURE as INSURE
from arena.games.banking.actions import SIT_OUT as SIT_OUT
from arena.games.banking.actions import SPLIT as SPLIT
from arena.games.banking.actions import STAND as STAND
from arena.games.banking.actions import SURRENDER as SURRENDER
from arena.games.banking.actions import bet as bet
from arena.games.blackjack.charts.chart import check_blackjack_chart as check_blackjack_chart
from arena.games.blackjack.views import BlackjackOpening as BlackjackOpening
from arena.games.blackjack.views import BlackjackResult as BlackjackResult
from arena.games.blackjack.views import BlackjackView as BlackjackView
