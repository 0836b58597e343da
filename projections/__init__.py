"""Projections: the current state, as pure folds over the log. A fold never rolls or refuses.

Where each kind of state is folded:

- Characters (name, player, retired): `characters.py`. Their sheets belong to each game, in
  `games/bundled/<game>/projections.py`.
- Stress: `stress.py`.
- Actions: the order of play and whose turn it is in `actions.py`; the budgets of Actions and
  Reactions in `games/bundled/sagas/projections.py`.
- Luck (bag, hands, points, XP): `games/bundled/luck/projections.py`.
- Checks: `checks.py`. Evening, options, vote: `evening.py`. Seats, lanes, piles: `table.py`.

`state.py` folds them all together, and `visibility.py` filters the log for a seat.
"""
