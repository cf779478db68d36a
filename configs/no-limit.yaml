# Six-seat no-limit hold'em, 100 big blinds deep, among the built-in styles.
game: holdem
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 6}
pool:
  - tight-aggressive
  - tight-passive
  - loose-aggressive
  - loose-passive
  - pot-odds
  - push-or-fold
  - sized-threshold
tournament: {hands: 1_000_000}
