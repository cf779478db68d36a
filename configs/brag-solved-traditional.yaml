# Solves traditional brag for two to six players, starting blind or not. `brag-solved` has this solution.
game: brag
seed: 1
betting: {structure: traditional}
tables: {seats: 4}
solving:
  passes: 4000
  chances: 2_000_000
  also:
    - {tables: {seats: 2}}
    - {tables: {seats: 3}, passes: 3000}
    - {tables: {seats: 5}, passes: 2500, paths: 1000}
    - {tables: {seats: 6}, passes: 2000, paths: 1000}
    - {betting: {start_blind: true}, tables: {seats: 2}, passes: 3000, paths: 500}
    - {betting: {start_blind: true}, tables: {seats: 3}, passes: 1200, paths: 250, chances: 3_000_000}
    - {betting: {start_blind: true}, tables: {seats: 4}, passes: 2000, paths: 300, chances: 10_000_000}
    - {betting: {start_blind: true}, tables: {seats: 5}, passes: 800, paths: 200, chances: 3_000_000}
    - {betting: {start_blind: true}, tables: {seats: 6}, passes: 800, paths: 200, chances: 3_000_000}
