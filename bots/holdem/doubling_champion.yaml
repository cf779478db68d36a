# Evolved for Ten Dyke's doubling stakes, by `arena evolve doubling-champion`.
bot: tactician
game: holdem
genes:
  to_bet: [0.3958, -1.0697, 2.6809, -1.411]
  to_raise: [1.1921, 0.334, 0.655, 1.0642]
  to_stay: [-2.2484, -0.2008, 1.0308, 0.928]
  price: [-0.7095, 3.3325, 2.3911, 4.1878, 3.4778]
  raises_now: [1.4264, 0.2953]
  raises_before: [0.0376, -0.2967]
  crowd: [1.3216, 1.3568]
  lateness: [-0.2429, -0.2464]
  wildness: 0.4412
  passivity: 1.2551
  timidity: [-3.5002, 0.1416]
  bluffs: [0.0462, -0.5014, 0.6322, -0.0736]
  bluffs_the_timid: 0.7217
  sizes: [0.929, 0.7843, 1.1253, 0.2825]
  size_for_strength: -0.3308
  size_for_callers: 1.0043
