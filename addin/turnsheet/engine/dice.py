"""Dice that stay where they fell."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import count, product
from typing import NamedTuple, Protocol

from turnsheet.errors import Malformed, listed, located
from turnsheet.tables.values import FACES, Cell, fold, plain, quoted, whole

MOST_DICE = 200


class Handful(NamedTuple):
    """Dice that are rolled together, such as 2d6."""

    dice: int = 1
    sides: int = len(FACES)
    as_digits: bool = False  # d66: one die gives the tens, and the other the ones
    from_zero: bool = False  # a d10 or d100 whose highest face counts as 0

    def __str__(self) -> str:
        return "d66" if self.as_digits else f"{self.dice}d{self.sides}"

    @property
    def has_a_zero(self) -> bool:
        return self.dice == 1 and self.sides in (10, 100)

    @property
    def kind(self) -> str:
        """What tells the log that these are not the usual dice, or ''."""
        return "" if self.sides == len(FACES) else f"1d{self.sides}"

    def total(self, faces: Sequence[int]) -> int:
        return int("".join(map(str, faces))) if self.as_digits else sum(faces)

    @cache  # noqa: B019  (a handful is a small value, and there are few)
    def ways(self) -> Mapping[int, int]:
        """How many throws give each total."""
        faces = range(1, self.sides + 1)
        if self.as_digits or self.dice == 1:
            return Counter(map(self.total, product(faces, repeat=self.dice)))
        found: Counter[int] = Counter()
        for (total, ways), face in product(self._replace(dice=self.dice - 1).ways().items(), faces):
            found[total + face] += ways
        return found

    def modified(self, total: int, modifier: int) -> int:
        """A total with its modifier. On d66 that counts along the rolls that there are, so 16 and 1 make 21."""
        if not self.as_digits:
            return (total % self.sides if self.from_zero else total) + modifier
        rolls = list(self.ways())
        return rolls[min(max(rolls.index(total) + modifier, 0), len(rolls) - 1)]


ONE_DIE, TWO_DICE, D66 = Handful(), Handful(2), Handful(2, as_digits=True)


def handful(value: Cell) -> Handful:
    words = fold(plain(value)).replace(" ", "")
    if words in ("d66", "1d66"):
        return D66
    words, from_zero = words.replace("d%", "d100").removesuffix("from0"), words.endswith("from0")
    if words and (found := re.fullmatch("([0-9]{1,3})?(?:d([0-9]{1,3}))?", words)):
        dice = Handful(int(found[1] or 1), int(found[2] or len(FACES)), from_zero=from_zero)
        if 1 <= dice.dice <= MOST_DICE and dice.sides > 1:
            return dice
    raise Malformed(f"Found {quoted(value)}, but this must be up to {MOST_DICE} dice, such as 3, 2d10 or d66.")


class Roll(NamedTuple):
    """How a handful of dice fell."""

    total: int
    source: str  # "rolled", "seed" or "typed"
    key: str  # the turn, the purpose, whom it is for, and which of that turn's such rolls it is
    dice: int = 1
    faces: tuple[int, ...] = ()  # of several dice, unless the player typed only their total
    instead_of: int | None = None

    @property
    def purpose(self) -> str:
        return self._parts[1]

    @property
    def subject(self) -> str:
        return self._parts[2]

    @property
    def _parts(self) -> list[str]:
        return [*re.sub("#[0-9]+$", "", self.key).split("/", 2), ""]

    @property
    def each_die(self) -> tuple[int, ...]:
        return (self.total,) if self.dice == 1 else self.faces

    @property
    def as_digits(self) -> bool:
        """Whether it is a d66, whose total is never the sum of its faces."""
        return bool(self.faces) and self.total != sum(self.faces)

    @property
    def as_it_fell(self) -> str:
        """Each die, or their total if the player has given only that."""
        return "  ".join(map(str, self.each_die)) or str(self.total)

    def __str__(self) -> str:
        shown = f"die {self.total}" if self.dice == 1 else f"dice {listed(self.faces or [self.total], 'and')}"
        return shown if self.instead_of is None else f"{shown}, typed in place of the earlier {self.instead_of}"


class Renaming(Protocol):
    def of_roll(self, key: str) -> str: ...


class Fallen:
    """The latest roll for each key. A d66 is kept apart from ordinary dice, since neither can stand for the other."""

    def __init__(self) -> None:
        self._rolls: dict[tuple[str, bool], Roll] = {}
        self.standing: set[str] = set()  # the keys of those that are not undone

    def add(self, roll: Roll, stands: bool = True) -> None:
        self._rolls[roll.key, roll.as_digits] = roll
        if stands:
            self.standing.add(roll.key)

    def get(self, key: str, dice: Handful) -> Roll | None:
        roll = self._rolls.get((key, dice.as_digits))
        return roll and roll._replace(key=key, instead_of=None)

    def follow(self, renames: Iterable[Renaming]) -> None:
        for rename in renames:
            self._rolls = {(rename.of_roll(key), kind): roll for (key, kind), roll in self._rolls.items()}
            self.standing = set(map(rename.of_roll, self.standing))


class Dice:
    """The dice of one click. A step that is undone and repeated shows the same roll, and any other rolls afresh."""

    def __init__(
        self,
        seed: int | None = None,
        fallen: Fallen | None = None,
        typed: Mapping[str, Sequence[int]] | None = None,
        cells: Mapping[str, str] | None = None,
    ) -> None:
        """Fill the cup. `typed` has the real dice by purpose, each used once, and `cells` where they were typed."""
        self._seed = seed
        self._fallen = fallen or Fallen()
        self._cells = cells or {}
        self.typed = dict(typed or {})
        self.fresh: list[Roll] = []  # those that nothing but this click knows of

    def roll(self, turn: int, purpose: str, subject: str = "", dice: Handful = ONE_DIE, several: bool = False) -> Roll:
        """Roll, or take the real dice: their total or each face, or one total a roll if there are `several`."""
        first = f"{turn}/{purpose}/{subject}".rstrip("/")
        keys = (first if number == 1 else f"{first}#{number}" for number in count(1))
        key = next(key for key in keys if key not in self._fallen.standing)
        earlier = self._fallen.get(key, dice)
        if numbers := self.typed.pop(purpose, None):
            if several and numbers[1:]:
                numbers, self.typed[purpose] = numbers[:1], numbers[1:]
            with located(self._cells.get(purpose) or f"The {purpose} die"):
                total, faces = _read(numbers, dice)
            replaced = earlier.total if earlier and earlier.dice == dice.dice and earlier.total != total else None
            roll = Roll(total, "typed", key, dice.dice, faces, replaced)
        elif earlier and earlier.dice == dice.dice:
            roll = earlier
        else:  # asking for another number of dice after an Undo leaves those that have fallen
            faces = earlier.each_die[: dice.dice] if earlier else ()
            more = range(len(faces) + 1, dice.dice + 1)
            faces += tuple(self._face(key if die == 1 else f"{key}+{die}", dice.sides) for die in more)
            source = "rolled" if self._seed is None else "seed"
            roll = Roll(dice.total(faces), source, key, dice.dice, faces if dice.dice > 1 else ())
            if self._seed is None:
                self.fresh.append(roll)
        self._fallen.add(roll)
        return roll

    def pool(self, turn: int, purpose: str, size: int) -> list[Roll]:
        """Roll dice that count one by one. Real ones are typed as their faces, with or without gaps."""
        if size and purpose in self.typed:
            faces = self.typed[purpose] = [int(face) for number in self.typed[purpose] for face in str(number)]
            if len(faces) != size:
                raise Malformed(
                    f"This {purpose} takes {dice_count(size)}, and not {len(faces)}. Give the face of each.",
                    self._cells.get(purpose, ""),
                )
        return [self.roll(turn, purpose, several=True) for _ in range(size)]

    def read_one_by_one(self, purpose: str) -> None:
        """Take real dice that are typed without gaps, such as 52, for their faces, since a total would mean nothing."""
        numbers = self.typed.get(purpose, ())
        if len(numbers) == 1 and {*str(numbers[0])} <= {*"123456"}:
            self.typed[purpose] = [int(face) for face in str(numbers[0])]

    def earlier(self, turn: int, purpose: str, dice: Handful) -> Roll | None:
        """The turn's first roll for this purpose, if it has been made with these dice and not undone."""
        key = f"{turn}/{purpose}/{dice.kind}".rstrip("/")
        roll = self._fallen.get(key, dice) if key in self._fallen.standing else None
        return roll if roll and roll.dice == dice.dice else None

    def follow(self, renames: Iterable[Renaming]) -> None:
        self._fallen.follow(renames)

    def also_called(self, purpose: str, other: str) -> None:
        """Let a real die that was given under another name count for this purpose."""
        if other in self.typed:
            self.typed[purpose] = self.typed.pop(other)
            self._cells = {**self._cells, purpose: self._cells.get(other, "")}

    def _face(self, key: str, sides: int) -> int:
        if self._seed is None:
            return secrets.randbelow(sides) + 1
        # A hash, since the random module does not promise the same numbers in every Python.
        return int.from_bytes(hashlib.sha256(f"{self._seed}/{key}".encode()).digest()) % sides + 1


def dice_count(number: int) -> str:
    return f"{number} {'die' if number == 1 else 'dice'}"


def _read(numbers: Sequence[int], dice: Handful) -> tuple[int, tuple[int, ...]]:
    """The total of some real dice, and their faces if there are several and the player has given those."""
    if list(numbers) == [0] and dice.has_a_zero:
        return dice.sides, ()
    if len(numbers) == 1 and not dice.as_digits:
        return whole(dice.dice, dice.dice * dice.sides, "a roll")(numbers[0]), ()
    faces = list(map(int, str(numbers[0]))) if len(numbers) == 1 else numbers
    if len(faces) != dice.dice:
        raise Malformed(f"Found {listed(numbers, 'and')}, but this roll is {dice}.")
    return dice.total(faces), tuple(map(whole(1, dice.sides, "a die roll"), faces))
