# Tables at which `arena check` tries a bot, and the contract tests the rules. The playthrough uses the first.
playthrough: [tight-aggressive, loose-aggressive, random]
tables:
  - {seats: 3, betting: {structure: no-limit, stack: [40, 100, 200]}}
  - {seats: 7, betting: {structure: doubling}}
  - {seats: 4, betting: {structure: doubling, stack: [5, 9, 30, 200], ante: 1}}
  - {seats: 2, betting: {structure: limit}}
  - {seats: 5, betting: {structure: limit, blinds: [5, 10], ante: 2, straddles: [20], stack: [7, 33, 58, 91, 400], carry: rebuy}}
  - {seats: 10, betting: {structure: pot-limit, big_blind_ante: 2, stack: 37, carry: rebuy}}
  - {seats: 6, betting: {structure: no-limit, stack: 300, cap: 41, carry: elimination, rise_every: 3, rise_factor: 1.5}}
  - {seats: 3, shuffling: {riffles: 2, cut: false}}
