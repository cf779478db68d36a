# Bell's first remedy for the squeeze: a cap on the total bet, here one bid after the ante.
game: brag
seed: 1972
betting: {structure: bell, ante: 1, rounds: 1}
tables: {seats: 3}
pool:
  - {bot: partner, count: 2, team: partners}
  - rounds
tournament: {hands: 600_000}
