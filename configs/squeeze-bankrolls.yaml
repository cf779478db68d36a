# Bell's second remedy for the squeeze: finite bankrolls, which limit the loss and may break a partner.
game: brag
seed: 1972

# Each starts a sitting with 20 chips, and is out when they are gone. Partners can't lend each other any.
betting: {structure: bell, ante: 1, rounds: 10, stack: 20, carry: elimination}
tables: {seats: 3, hands: 1000}
pool:
  - {bot: partner, count: 2, team: partners}
  - rounds
tournament: {hands: 3_000_000}
