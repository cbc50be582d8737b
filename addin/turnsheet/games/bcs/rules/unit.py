"""A counter of this series."""

from turnsheet.games.campaign import unit as campaign


class Unit(campaign.Unit, frozen=True):
    av: bool = False
    heavy: bool = False
    back: int | None = None  # the turn on which a dead Heavy Tank unit returns
    replaced_on: int = 0  # the last turn on which it took steps
    replaced: int = 0  # and how many
    away_with: str = ""  # the surge that has taken it off the map
