"""Calls of the two table formulas, sound and unsound, on which their Python and their VBA must agree."""

from itertools import product

TABLE_CALLS = {
    "TABLE_RESULT": [
        *product(["SNAFU", " combat", "Engagement", "Lava", ""], [-3, 2, 7, "+9", "-1", 15, "x", 2.5]),
        *product(["Engagement", "Barrage", "air", "SNAFU"], [1, 6, 7], ["real av", "Support", "urban", "Good", "or"]),
    ],
    "TABLE_ODDS": [
        *product(["SNAFU"], ["Fail", "partial", "Full", "Fine", ""], [0, 1, -2, "-5", "x", 100]),
        *product(["Combat"], ["Attacker loses 1", "Traffic", "Defender loses 2"], [3]),
        *product(["Barrage", "Air Points", "Fatigue"], ["Step loss", 4, "rises"], ["", 1], ["City", "Good", "Attack"]),
        ("SNAFU", "Full"),
    ],
}
