# Solves heads-up limit hold'em against exact replies on the river. It makes `limit-solved`.
game: holdem
seed: 1
betting: {structure: limit}
tables: {seats: 2}
solving: {boards: 82_500, chances: 8_000_000, buckets: 24, exact_rivers: 1}
