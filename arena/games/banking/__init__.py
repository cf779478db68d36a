"""What blackjack, pontoon, the duel and chemin-de-fer share."""
