# Settings that the contract tests play under. The first is also the playthrough's.
playthrough: [mixed, equilibrium]
tables:
  - {seats: 2}
