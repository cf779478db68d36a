# Does it pay to read an opponent's betting history? Five kinds of genome, bred alike for heads-up limit.
game: holdem
seed: 1
betting: {structure: limit, blinds: [1, 2]}
tables: {seats: 2, hands: 1000, per_evening: 4}
pool:
  - &reader
    bot: limit-adaptive
    name: reader
    count: 41
    evolve: true
    genes: {weights: 0, half_life: 300, doubt: 0.4, heed: 0.6, caution: 0.2}
    frozen: [doubt, caution]
  - limit-solved
evolution: {scheme: es, sigma: 8, step: 1.5, evenings: 30, opponents: [styles, styles, styles, fixed]}
study:
  replicates: 5
  sitting_hands: 1000
  sweep:
    pool.0:
      - {<<: *reader, settings: {reading: nothing}}
      - {<<: *reader, settings: {reading: totals}}
      - {<<: *reader, settings: {reading: streets}}
      - {<<: *reader, settings: {reading: showdowns}}
      - {bot: recurrent, name: reader, count: 41}
  labels:
    pool.0: [no reading, totals, by street, showdowns too, recurrent]
