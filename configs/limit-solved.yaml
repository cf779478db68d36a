# Solves heads-up limit hold'em over buckets of quality, draws and the board. It makes `limit-solved`.
game: holdem
seed: 1
betting: {structure: limit}
tables: {seats: 2}
solving: {deals: 30_000_000, buckets: 24, sees: board}
