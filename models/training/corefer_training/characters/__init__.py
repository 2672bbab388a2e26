"""Trains the third level: who is who in a whole text, and who says what to whom."""
