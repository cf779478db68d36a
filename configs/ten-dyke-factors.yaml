# Ten Dyke's open question: which further factors matter, alone, in pairs and added in turn?
game: holdem
seed: 2006
# Stacks carry over within a sitting, so that there is something for the stack factors to see.
betting: {structure: doubling, stack: 128, carry: rebuy}
tables: {seats: 7, hands: 70, per_evening: 3}
pool:
  - bot: factors
    count: 17
    genes: {thresholds: [55, 70, 70, 70]}
    settings: {combinations: true}   # so that two factors that are on also act together
evolution:
  scheme: cma-es
  start: defaults
  sigma: 12
  evenings: 45
  opponents: [pool, hall-of-fame]
  records_last: run   # `strong_players` and `histories` go by all that a rival has played
study:
  replicates: 10
  hands: 1_000_000
  ablation:
    factors: [own_stack, bluffing, strong_players, opponent_stacks, histories, player_counts]
    designs: [alone, pairs, in-turn]
