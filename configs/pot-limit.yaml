# Six-seat pot-limit hold'em with a straddle; stacks carry over, and a broke player buys in again.
game: holdem
betting: {structure: pot-limit, blinds: [1, 2], straddles: [4], stack: 200, carry: rebuy}
tables: {seats: 6}
pool:
  - tight-aggressive
  - tight-passive
  - loose-aggressive
  - loose-passive
  - pot-odds
  - sized-threshold
tournament: {hands: 1_000_000}
