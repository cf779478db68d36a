# One of Kuhn's optimal strategies: it never opens the betting, and nothing can beat it.
bot: mixed
game: kuhn
genes:
  opens: [0, 0, 0]
  bets_when_checked_to: [0.333333333333, 0, 1]
  calls: [0, 0.333333333333, 1]
  calls_after_checking: [0, 0.333333333333, 1]
