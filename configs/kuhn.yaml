# Evolves a nearly optimal strategy for Kuhn poker, from played hands alone.
game: kuhn
tables: {seats: 2, hands: 250, per_evening: 48}
pool:
  - {bot: mixed, count: 21}
  - {bot: equilibrium, evolve: false, field: true}
  - {bot: honest, evolve: false, field: true}
# Playing the pool only goes round in circles. What works is the worst result against an archive of
# counter-strategies, one of which is evolved against the leader every few evenings.
evolution:
  scheme: cma-es
  sigma: 25
  evenings: 120
  fitness: worst
  opponents: [exploiters]
  exploiters: {size: 16, every: 3, count: 12, evenings: 20, per_evening: 4}
  leaderboard: champion
