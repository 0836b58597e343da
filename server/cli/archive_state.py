"""An archive's state, rebuilt as its records go by."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tablee.events.audit.archive import BadArchive
from tablee.events.codec import UnreadableEvent
from tablee.events.record import Record
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Library
from tablee.projections.state import State

from .base import naming

_PAGE = 200


class Fold:
    rulebook: Rulebook
    state: State

    def __init__(self, library: Library) -> None:
        self._library = library

    def through(self, records: Iterable[Record]) -> Iterator[Record]:
        """The same records, from event 1. The state runs up to a page ahead of them."""
        left = iter(records)
        while page := list(islice(left, _PAGE)):
            if page[0].seq == 1:
                with naming(page[0]):
                    self.rulebook = self._library.rulebook_of(page[0])
                self.state = self.rulebook.projector.initial
            try:
                self.rulebook, self.state = self._library.replay(self.rulebook, self.state, page)
            except UnreadableEvent as error:
                raise BadArchive(str(error)) from error
            yield from page

    def over(self, records: Iterable[Record]) -> tuple[Rulebook, State]:
        for _ in self.through(records):
            pass
        return self.rulebook, self.state
