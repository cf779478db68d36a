# Evolved for brag by Bell's rules, by `arena evolve brag-champion --set evolution.records_last=evenings`.
bot: factors
game: brag
bred_for: {betting: {structure: bell}, tables: {seats: 4}}
genes:
  thresholds: [36.1426, 43.8096, 75.8761, 86.6062]
  wealth: 0.0
  rival_wealth: 0.0
  strongest: 0.0
  bidders: [-18.2754, -1.9114]
  tightness: [-27.4747, -18.6066]
  timidity: -3.7018
  started: 8.9625
  remaining: [-37.4955, -6.9988]
  bluffs: 0.0
  pairs: [-7.9973, 12.0821, -14.1079, 2.7123, -16.4632, 26.1298, 16.8802, 9.0052, 21.3419, -11.8086]
  lone_bluffs: 0.161
settings: {band: 5.0, own_stack: false, opponent_stacks: false, strong_players: false, histories: true, player_counts: true,
  bluffing: true, combinations: true}
