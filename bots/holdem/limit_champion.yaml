# Evolved for heads-up limit, by `arena evolve limit-champion --set evolution.records_last=evenings`.
bot: tactician
game: holdem
bred_for: {betting: {structure: limit, blinds: [1, 2]}, tables: {seats: 2}}
genes:
  to_bet: [-1.2432, -1.752, -0.0794, 0.65]
  to_raise: [0.1077, 2.1448, 1.4691, 1.6913]
  to_stay: [-2.8427, -1.2813, -0.9141, -1.5352]
  price: [0.59, 1.2131, 6.7432, 5.9914, 8.0]
  raises_now: [2.5785, 1.2359]
  raises_before: [0.5951, 0.2701]
  crowd: [0.8651, 0.2996]
  lateness: [-0.45, -0.7966]
  wildness: 1.5
  passivity: 0.691
  timidity: [-3.2064, -4.0526]
  bluffs: [0.1069, 0.0553, 0.2511, 0.335]
  bluffs_the_timid: 3.1966
  sizes: [0.2185, 2.4037, 2.8689, 1.0084]
  size_for_strength: 0.0878
  size_for_callers: 0.7451
