# No-limit hold'em played down to one winner, with blinds that rise every ten hands.
game: holdem
betting:
  structure: no-limit
  blinds: [10, 20]
  big_blind_ante: 20
  stack: 1500
  carry: elimination
  rise_every: 10
  rise_factor: 1.5

# A sitting ends early once one player has every chip, so fewer hands are played than are allowed.
tables: {seats: 6, hands: 200}
pool:
  - tight-aggressive
  - tight-passive
  - loose-aggressive
  - loose-passive
  - pot-odds
  - push-or-fold
tournament: {hands: 2_000_000}
