# Solves Bell's brag for two to five players. It makes that half of `brag-solved`.
game: brag
seed: 1
betting: {structure: bell}
tables: {seats: 4}
solving:
  deals: 16_000_000
  buckets: 200
  sees: quality
  exploitability: 0.00001
  also: [{tables: {seats: 2}}, {tables: {seats: 3}}, {tables: {seats: 5}}]
