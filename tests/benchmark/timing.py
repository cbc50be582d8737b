import statistics
import time


def seconds(act):
    began = time.perf_counter()
    act()
    return time.perf_counter() - began


def medians(runs, *acts):
    """Each act gives its own time. They take turns, so that a busy spell of the machine falls on all alike."""
    return [statistics.median(times) for times in zip(*([act() for act in acts] for _ in range(runs)), strict=True)]
