"""Score one row straight from a built-in linear strategy's state, in the time of the row.

The score is the one that the strategy's model would give, to the bit.
"""

from __future__ import annotations

from operator import mul
from typing import Any

from ..core.classes import ClassWeights
from ..strategies.averaged import AveragedState, unaveraged
from ..strategies.batch import Batch
from ..strategies.multiclass import Multiclass
from ..strategies.primal import Primal
from ..vectors import Vector, entries, total


def can_peek(strategy: Any) -> bool:
    return type(unaveraged(strategy)) in (Primal, Batch, Multiclass)


def peek(state: Any, x: Vector) -> Any:
    """The score of x̂, or with `Multiclass` its scores."""
    places, values = (x, x.values()) if isinstance(x, dict) else (range(len(x)), x)
    averaged = type(state) is AveragedState
    w = state.base if averaged else state
    if type(w) is ClassWeights:
        if averaged:
            return _mean_scores(w, state.lag, max(state.visits, 1), x)
        return w.scores(x)
    weights = w.values
    if not averaged:
        return total(map(mul, map(weights.__getitem__, places), values))
    lag, visits = state.lag.values, max(state.visits, 1)
    return total([value * (weights[j] - lag[j] / visits) for j, value in zip(places, values)])


def _mean_scores(w: ClassWeights, lag: ClassWeights, visits: int, x: Vector) -> list[float]:
    weights, lags = w.table, lag.table
    rows = [(weights.get(j, {}), lags.get(j, {}), value) for j, value in entries(x) if value]
    return [
        total([v * (own.get(k, 0.0) - late.get(k, 0.0) / visits) for own, late, v in rows])
        for k in range(len(w.classes))
    ]
