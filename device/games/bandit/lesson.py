"""Learn Band-It in four moves: hold and spin, claim, and the same with a star."""

from device.hardware import HOLD1, HOLD2, HOLD3, SPIN
from engine.bandit import ANY, BAR, BELL, CHERRY, PLUM, SEVEN

SEATS = 1
FIRST_CARDS = [PLUM, CHERRY, SEVEN, BELL, BELL, CHERRY, CHERRY, SEVEN, PLUM]  # row by row
FIRST_CARDS += (BAR, BELL, SEVEN)  # the right reel
FIRST_CARDS += (PLUM, CHERRY)  # for the cells that the claim leaves bare
FIRST_CARDS += (CHERRY, PLUM, ANY)  # the left reel
STEPS = (
    (
        "Three alike in a row win. Two bells are in line: hold their reels, and spin the third.",
        "Hold, hold, spin",
        (HOLD1, HOLD2, SPIN),
    ),
    (
        "Three bells! Claiming lifts them off, and uncovers any cards beneath.",
        "Claim the prize",
        (SPIN,),
    ),
    (
        "Two sevens are in the bottom row. Each spin uses up cards, so spin just the left reel.",
        "Hold, hold, spin",
        (HOLD2, HOLD3, SPIN),
    ),
    ("The star matches anything, so that is three sevens.", "Claim the prize", (SPIN,)),
)
ENDING = "150 points! Win all you can before the 55 cards run out."
