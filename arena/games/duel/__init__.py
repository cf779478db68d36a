"""The duel: blackjack for two, with one hidden card each."""
