# Habits evolve among pattern recognisers, which punish every habit: the genes drift towards a fair coin.
game: pennies
seed: 1972
tables: {hands: 200, per_evening: 128}
pool:
  - {bot: habits, count: 16}
  - {bot: recogniser, count: 16}
evolution: {scheme: ten-dyke, start: random, evenings: 400, sigma: 5}
tournament: {hands: 2_000_000}
