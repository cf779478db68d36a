# Pot-limit five-card draw with deuces wild: two genomes evolve against each other and Bell's player.
game: draw
betting: {structure: pot-limit, blinds: [1, 2], stack: 100}
rules: {deuces_wild: true}
tables: {seats: 6, hands: 120, per_evening: 24}
pool:
  - {bot: features, count: 16}
  - {bot: threshold, count: 10}
  - {bot: bell, count: 6}
evolution: {scheme: ten-dyke, evenings: 500}
