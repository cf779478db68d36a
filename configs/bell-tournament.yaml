# Bell's brag players and two simple ones, at every table of four that they can make.
game: brag
seed: 1972
betting: {structure: bell, ante: 1, rounds: 10}
tables: {seats: 4}
pool: [position, pot-odds, rounds, bluffer, features, threshold, caller, random]
tournament: {schedule: round-robin, hands: 2_000_000}
