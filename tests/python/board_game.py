"""Assignment 2: Lighthouse Keepers.

Keepers race around a ring of islands, collecting oil and lighting lamps. This
file holds the board, the cards, three computer players and a tournament.
"""
from __future__ import annotations

import copy
import random
from collections import Counter, deque
from typing import Callable, Dict, Generic, Iterator, List, NamedTuple, Optional, Tuple, TypeVar, Union

T = TypeVar("T")

LAMP_COST: int = 4
LAMPS_TO_WIN: int = 3
MAX_ROUNDS: int = 40
HAND_SIZE: int = 3
LAYOUT: str = "H.wL.s~.Lw.~sL.w.L"


class GameError(Exception):
    """The base of every error that the rules raise."""


class NotEnoughOil(GameError):
    """A keeper tried to spend oil that they do not have."""

    def __init__(self, keeper: Keeper, wanted: int) -> None:
        """Record who was short, and by how much."""
        super().__init__(f"{keeper.name} has {keeper.oil} oil but needs {wanted}")
        self.shortfall = wanted - keeper.oil


class Turn(NamedTuple):
    """One line of the game's history."""

    round: int
    keeper: str
    card: Card
    outcome: str = "nothing"


class Pile(Generic[T]):
    """A draw pile that reshuffles its discards when it runs out.

    === Private Attributes ===
    _fresh: the items yet to be drawn, top first
    _used: the items that have been discarded
    """

    _fresh: deque[T]
    _used: List[T]

    def __init__(self, items: List[T]) -> None:
        """Start with all of <items> discarded, so that the first draw shuffles."""
        self._fresh = deque()
        self._used = items[:]
        self.shuffles = 0

    def __len__(self) -> int:
        """Return how many items are not in a hand."""
        return len(self._fresh) + len(self._used)

    def draw(self) -> T:
        """Remove and return the top item."""
        if not self._fresh:
            random.shuffle(self._used)
            self._fresh.extend(self._used)
            self._used.clear()
            self.shuffles += 1
        return self._fresh.popleft()

    def discard(self, item: T) -> None:
        """Put <item> aside until the next shuffle."""
        self._used.append(item)


class Card:
    """A card that moves a keeper. This class is abstract."""

    def distance(self, board: Board, start: int) -> int:
        """Return how far this card moves a keeper who is at <start>."""
        raise NotImplementedError

    def __repr__(self) -> str:
        """Return the class's name and the card's values."""
        values = ", ".join(f"{key}={value!r}" for key, value in vars(self).items())
        return f"{type(self).__name__}({values})"


class Row(Card):
    """Move a fixed number of islands."""

    def __init__(self, strokes: int) -> None:
        """Precondition: strokes != 0"""
        assert strokes != 0, "a card must move"
        self.strokes = strokes

    def distance(self, board: Board, start: int) -> int:
        """Return the strokes, wherever the keeper is."""
        return self.strokes


class Sail(Card):
    """Move to the next island of one kind."""

    def __init__(self, symbol: str) -> None:
        """Aim for the islands that are drawn as <symbol>."""
        self.symbol = symbol

    def distance(self, board: Board, start: int) -> int:
        """Return the distance to the nearest such island ahead."""
        return next(step for step in range(1, len(board) + 1) if board[start + step].symbol == self.symbol)


class Island:
    """An island on which nothing happens."""

    symbol = "."

    def worth(self, keeper: Keeper) -> float:
        """Return how much <keeper> should want to land here."""
        return 0.0

    def visit(self, keeper: Keeper) -> Optional[str]:
        """Apply this island's effect, and describe it if there is one."""
        return None

    def __str__(self) -> str:
        """Return one character."""
        return self.symbol


class Well(Island):
    """An island that gives oil."""

    symbol = "w"
    barrels = 3

    def worth(self, keeper: Keeper) -> float:
        """Oil matters less to a keeper who has plenty."""
        return self.barrels / (1 + keeper.oil / LAMP_COST)

    def visit(self, keeper: Keeper) -> Optional[str]:
        """Fill up."""
        keeper.oil += self.barrels
        return f"found {self.barrels} oil"


class Harbour(Well):
    """The start, which has a little oil."""

    symbol = "H"
    barrels = 1


class Storm(Island):
    """An island that costs half of a keeper's oil."""

    symbol = "~"

    def worth(self, keeper: Keeper) -> float:
        """Return the loss."""
        return -(keeper.oil // 2)

    def visit(self, keeper: Keeper) -> Optional[str]:
        """Spill the oil."""
        keeper.oil, lost = sum(divmod(keeper.oil, 2)), keeper.oil // 2
        return f"spilt {lost} oil" if lost else None


class StormyWell(Storm, Well):
    """A well that can only be reached through a storm."""

    symbol = "s"
    barrels = 5

    def worth(self, keeper: Keeper) -> float:
        """Add up both effects."""
        return Storm.worth(self, keeper) + Well.worth(self, keeper)

    def visit(self, keeper: Keeper) -> Optional[str]:
        """The storm comes first."""
        events = [super().visit(keeper), super(Storm, self).visit(keeper)]
        return " and ".join(filter(None, events))


class Lighthouse(Island):
    """An island whose lamp belongs to whoever lit it last."""

    symbol = "L"

    def __init__(self) -> None:
        """Start dark."""
        self.owner: Optional[Keeper] = None

    def cost(self) -> int:
        """Taking a lamp over costs extra."""
        return LAMP_COST + (2 if self.owner is not None else 0)

    def worth(self, keeper: Keeper) -> float:
        """A lamp that can be lit beats everything."""
        return 10.0 if self.owner is not keeper and keeper.oil >= self.cost() else 0.0

    def visit(self, keeper: Keeper) -> Optional[str]:
        """Light the lamp if the keeper can pay."""
        if self.owner is keeper:
            return None
        try:
            keeper.spend(self.cost())
        except NotEnoughOil as error:
            return f"was {error.shortfall} short"
        else:
            previous, self.owner = self.owner, keeper
            return "lit a lamp" if previous is None else f"took {previous.name}'s lamp"

    def __str__(self) -> str:
        """Return the owner's initial once the lamp is lit."""
        return self.owner.name[0] if self.owner else super().__str__()


class Board:
    """A ring of islands."""

    KINDS: Dict[str, type] = {kind.symbol: kind for kind in (Island, Well, Harbour, Storm, StormyWell, Lighthouse)}

    def __init__(self, islands: List[Island]) -> None:
        """Join the ends of <islands>."""
        self.__islands = islands

    @classmethod
    def from_text(cls, layout: str) -> Board:
        """Return the board that <layout> draws, one character for each island."""
        try:
            return cls([cls.KINDS[symbol]() for symbol in layout])
        except KeyError as error:
            raise GameError(f"unknown island {error}") from error

    def __len__(self) -> int:
        """Return the number of islands."""
        return len(self.__islands)

    def __getitem__(self, position: int) -> Island:
        """Return the island at <position>, going round as often as needed."""
        return self.__islands[position % len(self)]

    def __iter__(self) -> Iterator[Island]:
        """Go round once."""
        return iter(self.__islands)

    def lamps_of(self, keeper: Keeper) -> int:
        """Return how many lamps <keeper> holds."""
        return sum(isinstance(island, Lighthouse) and island.owner is keeper for island in self)


class Keeper:
    """A player. Subclasses decide which card to play.

    === Representation Invariants ===
    - oil >= 0
    - len(hand) <= HAND_SIZE
    """

    def __init__(self, name: str, *, oil: int = 2) -> None:
        """Start at the harbour with an empty hand."""
        self.name = name
        self.oil = oil
        self.position = 0
        self.hand: List[Card] = []

    @property
    def oil(self) -> int:
        """The barrels on board."""
        return self._oil

    @oil.setter
    def oil(self, barrels: int) -> None:
        if barrels < 0:
            raise ValueError(f"oil cannot be {barrels}")
        self._oil = barrels

    def spend(self, barrels: int) -> None:
        """Pay <barrels>, or raise NotEnoughOil and pay nothing."""
        if barrels > self.oil:
            raise NotEnoughOil(self, barrels)
        self.oil -= barrels

    def sail(self, card: Card, board: Board) -> Optional[str]:
        """Move by <card>, and visit the island reached."""
        self.position = (self.position + card.distance(board, self.position)) % len(board)
        return board[self.position].visit(self)

    def appeal(self, card: Card, board: Board) -> float:
        """Return the worth of the island that <card> leads to."""
        return board[self.position + card.distance(board, self.position)].worth(self)

    def choose(self, board: Board) -> Card:
        """Return one of the cards in the hand."""
        raise NotImplementedError(f"{self.__class__.__name__} cannot choose")


class Drifter(Keeper):
    """Plays any card."""

    def choose(self, board: Board) -> Card:
        """Leave it to chance."""
        return random.choice(self.hand)


class Grabber(Keeper):
    """Plays the card that is best right now."""

    def choose(self, board: Board) -> Card:
        """Break ties by the order of the hand."""
        return max(self.hand, key=lambda card: self.appeal(card, board))


class Planner(Grabber):
    """Tries each card on a copy of the board, and looks one card further."""

    def choose(self, board: Board) -> Card:
        """Return the first card of the best pair."""
        def score(index: int) -> float:
            me, trial = copy.deepcopy((self, board))
            card = me.hand.pop(index)
            now = me.appeal(card, trial)
            me.sail(card, trial)
            return now + 0.8 * max((me.appeal(other, trial) for other in me.hand), default=0)

        return self.hand[max(range(len(self.hand)), key=score)]


class Game:
    """One game, from the deal to the winner."""

    played = 0

    def __init__(self, *keepers: Keeper, report: Callable[[str], None] = lambda line: None) -> None:
        """Deal the cards. Each line of commentary goes to <report>."""
        if not 2 <= len(keepers) <= 4:
            raise GameError("a game takes 2 to 4 keepers, not %d" % len(keepers))
        Game.played += 1
        self.keepers, self.report = list(keepers), report
        self.board = Board.from_text(LAYOUT)
        self.pile: Pile[Card] = Pile([Row(n) for n in (1, 2, 3, 4, -1) * 3] + [Sail(s) for s in "wwLLH"])
        self.history: List[Turn] = []
        for keeper in self.keepers:
            keeper.hand += [self.pile.draw() for _ in range(HAND_SIZE)]

    def standing(self, keeper: Keeper) -> Tuple[int, int]:
        """Return what keepers are ranked by."""
        return self.board.lamps_of(keeper), keeper.oil

    def take_turn(self, number: int, keeper: Keeper) -> None:
        """Let <keeper> play a card and draw another."""
        keeper.hand.remove(card := keeper.choose(self.board))
        turn = Turn(number, keeper.name, card)
        if (outcome := keeper.sail(card, self.board)) is not None:
            turn = turn._replace(outcome=outcome)
            self.report("{0.round:>2}. {0.keeper:<6}{0.card!r:<18} {0.outcome}".format(turn))
        self.history.append(turn)
        self.pile.discard(card)
        keeper.hand.append(self.pile.draw())

    def play(self) -> Keeper:
        """Play to the end and return the winner."""
        for number in range(1, MAX_ROUNDS + 1):
            for keeper in self.keepers:
                self.take_turn(number, keeper)
                if self.board.lamps_of(keeper) >= LAMPS_TO_WIN:
                    return keeper
            if number % 5 == 0:
                self.report(str(self))
        return sorted(self.keepers, key=self.standing, reverse=True)[0]

    def __str__(self) -> str:
        """Draw the board, with the number of boats under each island."""
        boats = Counter(keeper.position for keeper in self.keepers)
        below = "".join(str(boats[at] or " ") for at, _ in enumerate(self.board))
        return "\n".join(["".join(map(str, self.board)), below.rstrip()])


def new_keepers() -> List[Keeper]:
    """Return one keeper of each kind, in a random order."""
    keepers = [Drifter("Dot", oil=4), Grabber("Gus"), Planner("Pia")]
    random.shuffle(keepers)
    return keepers


def tournament(games: int) -> Dict[str, Dict[str, Union[int, float]]]:
    """Return each keeper's wins and mean oil over <games> games."""
    table: dict[str, dict] = {}
    for _ in range(games):
        game = Game(*new_keepers())
        winner = game.play()
        for keeper in game.keepers:
            row = table.setdefault(keeper.name, dict.fromkeys(["wins", "oil"], 0))
            row["wins"] += keeper is winner
            row["oil"] += keeper.oil / games
    return table


def main() -> None:
    """Show one game, a tournament, and the errors."""
    random.seed(148)
    print(__doc__.splitlines()[0].center(50, "="))
    game = Game(*new_keepers(), report=print)
    winner = game.play()
    print(game, f"{winner.name} wins after {len(game.history)} turns and {game.pile.shuffles} shuffles", sep="\n")
    print(game.history[-1], Counter(turn.outcome.split()[0] for turn in game.history).most_common(3))

    games = 6
    for name, row in sorted(tournament(games).items(), key=lambda item: (-item[1]["wins"], item[0])):
        print(f"{name:.<8}{row['wins'] / games:7.1%}{row['oil']:8.2f} {'#' * row['wins']}")
    print(f"{Game.played=}", [kind.__name__ for kind in StormyWell.__mro__], Keeper.oil.__doc__)

    for mistake in (
        lambda: Game(winner),
        lambda: Board.from_text("H?"),
        lambda: Row(0),
        lambda: Keeper("Kit", oil=-1),
        lambda: Keeper("Kit", 3),
        lambda: Keeper("Kit").spend(9),
        lambda: Game(Keeper("Kit"), winner).play(),
        lambda: game.board.__islands,
    ):
        try:
            mistake()
        except Exception as error:
            print(f"{type(error).__name__}: {error}", f"(from {error.__cause__!r})" * bool(error.__cause__))


if __name__ == "__main__":
    main()
