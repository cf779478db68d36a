# Evolved for Ten Dyke's doubling stakes, by `arena evolve doubling-champion`.
bot: tactician
game: holdem
bred_for: {betting: {structure: doubling, stack: 256}, tables: {seats: 7}}
genes:
  to_bet: [-0.9551, -1.759, 0.452, 2.2861]
  to_raise: [-2.8832, 1.3214, 0.7464, 2.6648]
  to_stay: [-0.6444, -0.4017, 0.7689, -0.0097]
  price: [6.5473, 1.0371, 4.2479, 2.9359, 2.4669]
  raises_now: [-0.5494, 0.3191]
  raises_before: [-0.103, -0.1447]
  crowd: [2.0219, 0.9763]
  lateness: [0.2391, -0.1865]
  wildness: 0.922
  passivity: 0.9765
  timidity: [-2.3331, 0.6814]
  bluffs: [-0.2557, -0.1934, -0.2376, 0.5497]
  bluffs_the_timid: 0.3932
  sizes: [1.3436, 0.9921, 0.7648, 0.8841]
  size_for_strength: 0.1927
  size_for_callers: 3.0933
