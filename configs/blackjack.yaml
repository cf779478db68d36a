# Casino blackjack from a six-deck shoe: counters, basic strategy and some poor ones, on common shoes.
game: blackjack
seed: 21

rules:
  decks: 6
  penetration: 0.75   # or shuffle: every-round, or shuffle_below: 25
  hit_soft_17: false
  double_after_split: true
  split_hands: 4
  surrender: false
  natural_pays: "3:2"
betting: {min_bet: 10, max_bet: 1000}
results: {bankroll: 10_000}   # for the risk of ruin

# Each bot is alone at its table. A sitting ends in the middle of a shoe, so long ones suit counters.
tables: {seats: 1, hands: 10_000}
pool: [hi-lo, ten-count, basic, mimic, never-bust, assume-ten]
tournament: {hands: 24_000_000}
