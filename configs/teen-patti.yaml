# Teen patti, without the sideshow: traditional brag from a blind start, with aces as the best three of a kind.
game: brag
rules: {order: teen-patti}
betting: {structure: traditional, start_blind: true}
