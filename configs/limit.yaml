# Heads-up limit hold'em among the built-in styles.
game: holdem

# Bets are 2 before the turn and 4 from it, with four bets a street.
betting: {structure: limit, blinds: [1, 2], max_bets_per_street: 4}
tables: {seats: 2}
pool:
  - tight-aggressive
  - tight-passive
  - loose-aggressive
  - loose-passive
  - pot-odds
  - threshold
  - caller
tournament: {hands: 2_000_000}
