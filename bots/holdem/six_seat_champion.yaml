# Evolved for six-seat no-limit, by `arena evolve six-seat-champion`.
bot: tactician
game: holdem
bred_for: {betting: {structure: no-limit, blinds: [1, 2], stack: 200}, tables: {seats: 6}}
genes:
  to_bet: [0.4575, -0.1527, 0.6654, 0.9539]
  to_raise: [1.5689, 1.3294, 1.3586, 2.8675]
  to_stay: [-3.0829, -1.2019, -1.0001, -1.047]
  price: [2.4338, 5.4061, 3.4972, 4.4378, 4.0809]
  raises_now: [0.3339, 0.7892]
  raises_before: [-0.0766, -0.0028]
  crowd: [0.7599, 1.3279]
  lateness: [-0.4389, -0.1859]
  wildness: 1.2759
  passivity: 0.7387
  timidity: [0.3175, 0.2731]
  bluffs: [-0.1698, -0.5141, -0.0249, -0.2391]
  bluffs_the_timid: 0.1882
  sizes: [1.418, 0.322, 0.4582, 0.9743]
  size_for_strength: 0.441
  size_for_callers: 0.6842
