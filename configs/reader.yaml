# Bell's reader, with its reading on and off, each heads-up against a player who bluffs when ahead.
game: brag
seed: 1972
betting: {structure: bell}

# A bot remembers only within a sitting.
tables: {seats: 2, hands: 500}

# In a gauntlet the first bot meets each of the others. Compare their means.
pool:
  - habitual-bluffer
  - reader
  - {bot: reader, name: reading-totals, settings: {reading: totals}}
  - {bot: reader, name: reading-off, settings: {reading: "off"}}
tournament: {schedule: gauntlet, hands: 6_000_000}
