"""Whose job goes next. Libraries take turns, and a long job never takes a lane's last worker."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from explorer.errors import InputError
from explorer.jobs.lanes import Lane

LONG_SECONDS = 20
MOST_EACH = 8
MOST_IN_ALL = 400


@dataclass(frozen=True)
class Ticket:
    owner: Path
    id: str
    lane: Lane
    seconds: float = 0  # an estimate
    same_as: str | None = None  # equal for identical requests: the later ones wait, and reuse the result

    @property
    def is_long(self) -> bool:
        return self.seconds > LONG_SECONDS


class Turns:
    def __init__(self) -> None:
        self.waiting: list[Ticket] = []
        self.running: list[Ticket] = []
        self._served: dict[tuple[Path, Lane], int] = {}
        self._clock = count(1)

    def check_room(self, ticket: Ticket) -> None:
        if ticket.lane == Lane.BACKGROUND:
            return
        others = self._waiting_in_front()
        own = [each for each in others if each.owner == ticket.owner]
        if len(own) >= MOST_EACH:
            raise InputError(f"You have {MOST_EACH} jobs waiting already. Let them finish, or cancel one.")
        if len(others) >= MOST_IN_ALL:
            raise InputError("The queue is full. Try again in a minute.")

    def withdraw(self, owner: Path, id: str) -> None:
        self.waiting = [each for each in self.waiting if (each.owner, each.id) != (owner, id)]

    def in_order(self, lane: Lane) -> list[Ticket]:
        """Everyone's first job, then everyone's second; within a round, whoever was served longest ago."""
        rounds = Counter(each.owner for each in self.running if each.lane == lane)
        ranks = {}
        for ticket in self.waiting:
            if ticket.lane == lane:
                last_served = self._served.get((ticket.owner, lane), 0)
                ranks[ticket] = (rounds[ticket.owner], last_served)
                rounds[ticket.owner] += 1
        return sorted(ranks, key=lambda ticket: ranks[ticket])

    def place(self, owner: Path, id: str) -> int | None:
        for ticket in self.waiting:
            if (ticket.owner, ticket.id) == (owner, id):
                return self.in_order(ticket.lane).index(ticket) + 1
        return None

    def take(self, workers: Mapping[Lane, int]) -> Ticket | None:
        """The next ticket that may start now, which then counts as running."""
        for lane, size in workers.items():
            ticket = self._next_in(lane, size)
            if ticket is not None:
                self.waiting.remove(ticket)
                self.running.append(ticket)
                self._served[ticket.owner, lane] = next(self._clock)
                return ticket
        return None

    def _next_in(self, lane: Lane, size: int) -> Ticket | None:
        busy = [each for each in self.running if each.lane == lane]
        if len(busy) >= size:
            return None
        if lane == Lane.BACKGROUND and self._waiting_in_front():
            return None
        long_ones = [each for each in busy if each.is_long]
        may_be_long = lane == Lane.BACKGROUND or len(long_ones) < max(1, size - 1)
        under_way = {each.same_as for each in self.running if each.same_as is not None}
        for ticket in self.in_order(lane):
            if ticket.same_as in under_way:
                continue
            if may_be_long or not ticket.is_long:
                return ticket
        return None

    def _waiting_in_front(self) -> list[Ticket]:
        return [each for each in self.waiting if each.lane != Lane.BACKGROUND]
