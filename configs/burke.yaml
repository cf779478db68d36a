# Burke's comparison of a simple strategy with basic, over 10,000 rounds each.
game: blackjack
seed: 2002

# His program seems to pay naturals evens: try --set rules.natural_pays=1:1
rules: {decks: 1, shuffle: every-round, double_after_split: false, split_hands: 2}

# The running mean has a point for each block of 100 rounds.
tables: {seats: 1, hands: 100}
pool:
  - basic
  - simple                                                   # hits below 17, as his text says
  - {bot: simple, name: simple-16, settings: {stands_from: 16}} # as his program does
tournament: {hands: 30_000}
