"""The three ways to fight, as the series rules, version 2.0, have them."""

# The highest total that gives each result.
FIGHTS = {
    ("Combat", None): {
        4: "Attacker loses 2",
        6: "Attacker loses 1",
        8: "Attacker loses 1; situational retreat; Traffic",
        10: "Attacker loses 1 only against Prepared Defense; situational retreat; Traffic",
        12: "Defender loses 1 and retreats",
        99: "Defender loses 2 and retreats",
    },
    ("Engagement", "Real AV"): {5: "Firer loses 1; Traffic", 8: "Both lose 1", 99: "Target loses 1 and retreats"},
    ("Engagement", "Support"): {
        3: "Firer loses 1; Traffic",
        5: "Nothing",
        10: "Support is dropped",
        99: "Target loses 1, and Support is dropped",
    },
}
# The lowest face that costs a step.
BARRAGE = {
    (table, target): least
    for target, both in {"Hard": (6, 6), "City": (5, 6), "Terrain": (4, 5), "Other": (3, 4)}.items()
    for table, least in zip(("Barrage", "Attack by fire"), both, strict=True)
}


def result_of(table, column, total):
    return next(result for highest, result in FIGHTS[table, column].items() if total <= highest)
