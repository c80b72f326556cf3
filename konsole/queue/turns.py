"""Endpoints that have due work and wait for their turn. Accounts take turns, and then the endpoints of each account."""

from collections import OrderedDict
from itertools import islice, product
from typing import get_args

import sqlalchemy as sa

from konsole.models.endpoints import Endpoint
from konsole.queue.capacity import Capacity, Group
from konsole.sending.attempt import Pace
from konsole.storage.expressions import among, text_list
from konsole.storage.json_rows import JsonRows

# How many endpoints of one mode and pace get their turn in a cycle.
ENDPOINTS_A_CYCLE = 256

_OWNERS = JsonRows(
    sa.select(Endpoint.id, Endpoint.account_id, Endpoint.livemode).where(among(Endpoint.id, text_list("ids")))
)


class Turns:
    def __init__(self) -> None:
        self._groups: dict[str, Group] = {}
        # For each mode and pace there is a line of groups, and each group has a line of endpoints. Live ones go first.
        # Among them the slow go first, since few of those may start and a flood of quick ones would leave them nothing.
        self._lines: dict[tuple[bool, Pace], OrderedDict[Group, OrderedDict[str, None]]] = {
            kind: OrderedDict() for kind in product((True, False), reversed(get_args(Pace)))
        }

    def __contains__(self, endpoint_id: str) -> bool:
        """Any thread may call it."""
        return endpoint_id in self._groups

    def add(self, endpoint_id: str, group: Group) -> None:
        """An endpoint that is already in this group's line keeps its place."""
        if self._groups.get(endpoint_id) != group:
            self.remove(endpoint_id)
            self._groups[endpoint_id] = group
            self._lines[group.livemode, group.pace].setdefault(group, OrderedDict())[endpoint_id] = None

    def add_woken(self, connection: sa.Connection, endpoint_ids: list[str]) -> None:
        """Their pace is not known yet. One that is slow moves to that line when its turn comes."""
        for endpoint_id, account_id, livemode in _OWNERS.rows(connection, ids=endpoint_ids):
            self.add(endpoint_id, Group(account_id, bool(livemode), "quick"))

    def remove(self, endpoint_id: str) -> None:
        if group := self._groups.pop(endpoint_id, None):
            groups = self._lines[group.livemode, group.pace]
            del groups[group][endpoint_id]
            if not groups[group]:
                del groups[group]

    def may_have_room(self, capacity: Capacity) -> bool:
        """Whether some group has room now, or may have been stopped only by the limit on a cycle's starts."""
        if self._groups and capacity.started:
            return True
        return any(
            groups and capacity.room_for_all(*kind) and any(map(capacity.room, groups))
            for kind, groups in self._lines.items()
        )

    def take(self, capacity: Capacity) -> list[str]:
        """The endpoints whose turn has come. Each group that has room gets an equal part, and goes to the back."""
        found: list[str] = []
        for kind, groups in self._lines.items():
            room = min(capacity.room_for_all(*kind), ENDPOINTS_A_CYCLE)
            served = list(islice(filter(capacity.room, groups), room))
            for group in served:
                found += islice(groups[group], min(room // len(served), capacity.room(group)))
                groups.move_to_end(group)
        for endpoint_id in found:
            self.remove(endpoint_id)
        return found
