"""Whose job goes next. Libraries take turns, and a long job never takes a lane's last worker."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from explorer.errors import InputError

BACKGROUND = "background"
LONG_SECONDS = 20
MOST_EACH, MOST_IN_ALL = 8, 400


@dataclass(frozen=True)
class Ticket:
    owner: Path
    id: str
    lane: str
    seconds: float = 0  # an estimate
    same_as: str | None = None  # equal for identical requests: the later ones wait, and reuse the result


class Turns:
    def __init__(self) -> None:
        self.waiting: list[Ticket] = []
        self.running: list[Ticket] = []
        self._served: dict[tuple[Path, str], int] = {}
        self._clock = count(1)

    def check_room(self, ticket: Ticket) -> None:
        others = [each for each in self.waiting if each.lane != BACKGROUND]
        if ticket.lane == BACKGROUND:
            return
        if sum(each.owner == ticket.owner for each in others) >= MOST_EACH:
            raise InputError(f"You have {MOST_EACH} jobs waiting already. Let them finish, or cancel one.")
        if len(others) >= MOST_IN_ALL:
            raise InputError("The queue is full. Try again in a minute.")

    def in_order(self, lane: str) -> list[Ticket]:
        """Everyone's first job, then everyone's second; within a round, whoever was served longest ago."""
        rounds, keyed = Counter(each.owner for each in self.running if each.lane == lane), []
        for ticket in (each for each in self.waiting if each.lane == lane):
            keyed.append(((rounds[ticket.owner], self._served.get((ticket.owner, lane), 0)), ticket))
            rounds[ticket.owner] += 1
        return [ticket for _, ticket in sorted(keyed, key=lambda pair: pair[0])]

    def place(self, owner: Path, id: str) -> int | None:
        ticket = next((each for each in self.waiting if (each.owner, each.id) == (owner, id)), None)
        return self.in_order(ticket.lane).index(ticket) + 1 if ticket else None

    def take(self, workers: Mapping[str, int]) -> Ticket | None:
        """The next ticket that may start now, which then counts as running."""
        for lane, size in workers.items():
            busy = [each for each in self.running if each.lane == lane]
            if len(busy) >= size or (
                lane == BACKGROUND and any(each.lane != BACKGROUND for each in self.waiting)
            ):
                continue
            may_be_long = lane == BACKGROUND or sum(each.seconds > LONG_SECONDS for each in busy) < max(
                1, size - 1
            )
            under_way = {each.same_as for each in self.running} - {None}
            for ticket in self.in_order(lane):
                if ticket.same_as not in under_way and (may_be_long or ticket.seconds <= LONG_SECONDS):
                    self.waiting.remove(ticket)
                    self.running.append(ticket)
                    self._served[ticket.owner, lane] = next(self._clock)
                    return ticket
        return None
