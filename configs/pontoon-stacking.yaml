# Pontoon with a lazy shuffle: a player who stacks his discards, among three who follow Bell's advice.
game: pontoon
seed: 1972
rules: {stacking: true}
shuffling: {riffles: 0, cut: true}  # only a cut, since one riffle already breaks up the stack
tables: {seats: 4}
pool: [stacker, {bot: bell, count: 3}]
tournament: {hands: 4_000_000}
