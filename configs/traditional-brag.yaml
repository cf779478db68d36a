# Traditional brag, with raising, seeing and blind play: sized thresholds evolve among fixed players.
game: brag

# Everyone starts blind. The stake opens at 2 and may be raised to 10; a player out of chips covers the pot.
betting: {structure: traditional, ante: 1, min_bet: 2, max_bet: 10, start_blind: true, stack: 60}
rules: {wild: []}   # such as [2] for deuces, or [Js, Jc]
tables: {seats: 4, hands: 100, per_evening: 36}
pool:
  - {bot: sized-threshold, count: 24}
  - {bot: threshold, count: 4, evolve: false}
  - {bot: rounds, count: 4}
  - {bot: caller, count: 2}   # these two never look
  - {bot: raiser, count: 2}
evolution: {scheme: ten-dyke, evenings: 500}
