"""Long logs that hold nothing but `roll 2d6`, as the peers' do."""

from itertools import cycle, islice
from os import urandom
from time import time

from tablee.clients.installed import installed_library
from tablee.games.engine.referee import Referee, Request, keep
from tablee.projections.table import TABLE

from .growth_log import write


def add_campaign(store, campaign, rolls):
    """Six seats roll in turn. Gives the campaign's id, its tokens and its last seq."""

    def play(key):
        rulebook = installed_library().rulebook("free", [])
        referee, private = Referee(rulebook, lambda: int(1000 * time()), urandom), {}

        def kept(change, request=None):
            nonlocal state
            state = change.state
            keep(private, change)
            return change, request

        state = rulebook.projector.initial
        yield kept(referee.found(campaign, "Banc d’essai", "Meneuse", key))
        for number in range(1, 6):
            yield kept(referee.join(state, f"Joueuse {number}", "player"))
        for seat in islice(cycle(state[TABLE].seated()), rolls):
            request = Request(
                seat.id, "roll", {"expr": "2d6"}, urandom(12).hex(), nonce=urandom(16)
            )
            yield kept(referee.perform(state, private, request), request)

    return write(store, play)
