"""A reward has two parts, and so has a value, which a critic learns apart."""

PARTS = 2
RESULT, POINTS = range(PARTS)
