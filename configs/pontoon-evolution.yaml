# Pontoon genomes evolve from random starts, among players who follow Bell's advice.
game: pontoon
seed: 1972

# A rotating deal takes the luck of holding it out of each evening's result.
rules: {deal: rotates}
tables: {seats: 4, hands: 400, per_evening: 64}
pool:
  - {bot: threshold, count: 16}
  - {bot: bell, count: 4}
evolution: {scheme: ten-dyke, start: random, evenings: 800, sigma: 12}
tournament: {hands: 4_000_000}
