"""AIVAT (Burch and others, 2018): takes out the luck of the cards, and of a known policy's choices."""
