# Breeds the built-in `six-seat-champion`, for six-seat no-limit hold'em. Arena chooses the rest.
game: holdem
seed: 1
betting: {structure: no-limit, blinds: [1, 2], stack: 200}
tables: {seats: 6, hands: 50}
pool: [tactician]
evolution: {}
