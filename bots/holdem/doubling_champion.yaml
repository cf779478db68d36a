# Evolved for Ten Dyke's doubling stakes, by `arena evolve doubling-champion`.
bot: tactician
game: holdem
bred_for: {betting: {structure: doubling}, tables: {seats: 7}}
genes:
  to_bet: [0.1552, -1.1549, 2.3715, 0.8658]
  to_raise: [-0.8226, 4.0668, 1.2462, 2.1837]
  to_stay: [-0.9595, -0.5751, 0.0778, -0.564]
  price: [0.7288, 0.8303, 0.6714, 3.8304, 3.9195]
  raises_now: [0.6056, 0.4566]
  raises_before: [0.088, 0.0884]
  crowd: [0.8964, 0.9343]
  lateness: [0.0774, -0.0386]
  wildness: 0.9579
  passivity: 1.8989
  timidity: [-1.7588, 0.4875]
  bluffs: [-0.2807, 0.4686, -0.2942, 0.2162]
  bluffs_the_timid: 0.6342
  sizes: [0.2659, 0.114, 0.0863, 0.8466]
  size_for_strength: -0.1506
  size_for_callers: 1.5983
