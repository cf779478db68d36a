# Evolved for heads-up no-limit, by `arena evolve no-limit-champion --set evolution.records_last=evenings`.
bot: tactician
game: holdem
bred_for: {betting: {structure: no-limit, blinds: [1, 2], stack: 200}, tables: {seats: 2}}
genes:
  to_bet: [-1.596, -0.2278, 3.2358, 0.9585]
  to_raise: [3.0357, 0.7022, 4.3678, -1.4942]
  to_stay: [-2.2681, 0.3775, -1.8629, -0.4841]
  price: [0.6357, 0.8562, -0.3383, -0.7178, 0.1294]
  raises_now: [2.8169, 1.6805]
  raises_before: [0.6307, -0.0062]
  crowd: [-0.2071, 0.903]
  lateness: [-0.1254, -0.6962]
  wildness: 0.751
  passivity: 1.3727
  timidity: [-0.2183, -0.0446]
  bluffs: [0.6915, 0.8175, -0.9473, 0.3142]
  bluffs_the_timid: 2.9786
  sizes: [0.1982, 0.0292, 1.5687, 0.2537]
  size_for_strength: 0.5817
  size_for_callers: 2.2935
