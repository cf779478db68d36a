# Solves heads-up limit hold'em roughly, in a minute, by quality alone: a baseline for better solutions.
game: holdem
seed: 1
betting: {structure: limit}
tables: {seats: 2}
solving: {deals: 3_000_000, buckets: 60, sees: quality}
