"""The `betting` section in words."""

from arena.errors import counted
from arena.games.betting.settings import PokerBetting, Stacks
from arena.games.describing import amounts, phrases

_USUAL_BETS_A_STREET = 4


def stacks_in_words(betting: Stacks) -> str:
    return phrases(
        f"stacks of {amounts(betting.stack)}",
        betting.carry != "reset" and f"carried over with {betting.carry}",
        betting.rise_every
        and f"stakes times {betting.rise_factor:g} every {counted(betting.rise_every, 'hand')}",
    )


def betting_in_words(betting: PokerBetting) -> str:
    blinds, most_bets = betting.blinds or [], betting.max_bets_per_street
    return phrases(
        betting.structure,
        any(blinds) and f"{'blinds' if len(blinds) > 1 else 'blind'} {amounts(blinds)}",
        betting.straddles and f"straddles {amounts(betting.straddles)}",
        betting.ante and f"ante {betting.ante:,}",
        betting.big_blind_ante and f"big blind ante {betting.big_blind_ante:,}",
        betting.bets and f"bets {amounts(betting.bets)}",
        betting.min_bet not in (None, betting.big_blind) and f"bets from {betting.min_bet:,}",
        most_bets
        and (set(most_bets), betting.structure) != ({_USUAL_BETS_A_STREET}, "limit")
        and f"at most {amounts(most_bets)} bets by street",
        betting.doublings is not None
        and f"up to {counted(betting.doublings, 'doubling')} ({betting.before_flop} in the first round)",
        betting.cap and f"cap {betting.cap:,}",
        stacks_in_words(betting),
    )
