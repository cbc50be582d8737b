"""Names with letters that VBA and Python would compare differently, and other spellings of them."""

NAMES = ["Großdeutschland Bn", "Győr Garrison", "Οδυσσεύς Coy", "Гвардия Rgt", "Pfiff Bn"]
SPELLINGS = [
    "Grossdeutschland",
    "GRO\u1e9eDEUTSCHLAND",
    "GYŐR",
    "Gyo\u030br",  # the accent typed apart
    "Győr\u2009Garrison\u200b",  # a thin space, and one with no width
    "ΟΔΥΣΣΕΎΣ",
    "гвардия",
    "P\ufb01\ufb00",  # the ligatures of a text copied from a PDF
]
