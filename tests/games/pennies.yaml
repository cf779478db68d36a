# Settings that the contract tests play under. The first is also the playthrough's.
playthrough: [recogniser, win-stay-lose-shift]
tables:
  - {seats: 2}
