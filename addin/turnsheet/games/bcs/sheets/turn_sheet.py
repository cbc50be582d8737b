"""The Turn screen, which one side has to itself: its points and its table, and beside them what the player gives."""

from collections.abc import Mapping, Sequence

from turnsheet.engine.stages import Offer, Showing
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.sheets import agenda, formation_line, loss_card, next_turn_card, opening, tiles
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.turn.forecast import Day
from turnsheet.screens import top
from turnsheet.screens.blocks import Buttons, Gap, beside, stack
from turnsheet.screens.screen import Screen

_TABS = {
    FIRST: Buttons("side_1", "tab", width=6, rows=top.BAR_ROWS, when_on="side 1 in sight"),
    SECOND: Buttons("side_2", "tab", width=6, rows=top.BAR_ROWS, when_on="side 2 in sight"),
}
_TOP = top.for_play(*_TABS.values(), Gap(width=1), top.FILES_ON_THE_BAR)
_SIDES_OWN = stack(tiles.ROW, formation_line.ROW, agenda.TABLE, width=48)
_CONTENT = stack(
    _TOP,
    beside(_SIDES_OWN, stack(next_turn_card.CARD, top.JUST_NOW, loss_card.CARD, next_turn_card.MORE_DICE), gap=1),
)
SCREEN = Screen(
    "Turn",
    _CONTENT,
    rows=_CONTENT.height,
    frozen_rows=_TOP.height,
    taller_rows={0: 23, top.BAR_ROWS: 28, _TOP.height: 25, _TOP.height + 3: 23},  # room around the prompt and the tiles
    printed_columns=_SIDES_OWN.width,
)


def showing(army: Army, turns: Mapping[Player, Mapping[int, Played]], days: Mapping[Player, Sequence[Day]]) -> Showing:
    player, turn = opening.side_shown(army), army.state.turn
    played = turns[player][turn]
    tabs = {
        tab.name: [Offer(army.player(side), "show side", {"side": side}, is_on=side == player)]
        for side, tab in _TABS.items()
    }
    lines = agenda.lines(army, player, played, turns[FIRST][turn], days[player])
    return (
        Showing(lines={agenda.TABLE.name: lines}, ticks=tabs)
        .joined(tiles.showing(army, played, player))
        .joined(formation_line.showing(army, player))
        .joined(next_turn_card.showing(army))
        .joined(loss_card.showing(army, player))
    )


def form_labels(scene: BcsScene) -> dict[str, list[str]]:
    army = Army(scene)
    return next_turn_card.form_labels(army) | formation_line.form_labels(army)
