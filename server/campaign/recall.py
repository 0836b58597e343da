"""Reading the past events that a command recalls, since the rules themselves do no I/O."""

from attrs import evolve
from twisted.logger import Logger

from tablee.games import Refusal
from tablee.games.engine.decide import as_recalled, seqs_recalled
from tablee.games.engine.referee import Request, seated
from tablee.server.readmodels.stored import StoredLog
from tablee.server.store import StoreError

MOST_BYTES = 2**20
"""Where recalled events stop, since a command may log them all again in one commit."""

_log = Logger()


async def recall(log: StoredLog, request: Request) -> Request:
    """The request, with the records that its command declares a need for."""
    rulebook, state, name = log.end.rulebook, log.end.state, request.command
    seat, recalls = seated(state, request.seat), rulebook.commands[name].recalls
    assert recalls is not None
    try:
        model = await log.value_of(recalls.model) if recalls.model else None
        seqs = seqs_recalled(rulebook, state, seat, name, request.args, model)
    except (Refusal, StoreError):
        raise
    except Exception as error:
        _log.failure("The rules failed on {command}", command=name)
        raise Refusal("internal_error") from error
    past, size = [], 0
    for seq in seqs:
        (record,) = await log.read(seq - 1, 1)
        past.append(record)
        if (size := size + len(record.body or b"")) > (recalls.most_bytes or MOST_BYTES):
            break
    return evolve(request, **as_recalled(recalls, past, model))
