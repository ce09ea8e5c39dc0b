"""Hold a strategy to its word: its parameters must be what its updates said.

`Averaged` and `Voted` know their base's past only from its updates. So they keep the
parameters that those add up to, and compare them with the base's own for each model.

The two may differ by rounding. No parameter has ever been larger than the *path*: the
size of the start and of every step, added up and shrunk as they were. Each of n updates
can round away a few times 2⁻⁵³ of that, so (10⁻⁷ + 2⁻⁴⁸ n) × path is never reached by
rounding. A change that goes unreported adds up as the path does, and so passes it.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import compress, starmap, zip_longest
from math import hypot, inf
from operator import sub
from typing import Any

from ..errors import PerceptronError
from ..vectors import Vector
from .classes import ClassSums, MulticlassModel
from .strategy import Update
from .weights import SparseWeights, Weights


class Ledger:
    def __init__(self, base: object, model: Any) -> None:
        """Open with the base's first model."""
        self.name = type(base).__name__
        if not (hasattr(model, "parameters") and hasattr(model, "with_parameters")):
            raise self.refusal("its model lacks parameters or with_parameters")
        first = model.parameters
        self.classes = model.classes if type(model) is MulticlassModel else ()
        self.sparse = isinstance(first, Mapping)
        self.said: Any = SparseWeights(first) if self.sparse else Weights(first)
        self.path, self.updates = hypot(*(first.values() if self.sparse else first)), 0
        self.checked: int | None = None  # how many parameters are compared, if not all

    def zeros(self) -> Any:
        """A vector of zeros, laid out like the parameters."""
        if self.classes:
            return ClassSums(self.classes)
        return SparseWeights() if self.sparse else Weights.zeros(len(self.said))

    def enter(self, update: Update, *others: Any) -> Vector:
        """Follow an update, and return its direction. `others` grow with the parameters."""
        if (direction := update.direction) is None:
            raise self.refusal("its updates have no direction")
        self.updates += 1
        if update.shrink != 1:
            self.said.shrink(update.shrink)
            self.path *= max(abs(update.shrink), 1e-3)  # The base may round as it shrinks.
        values: Any = direction
        size = len(direction)
        if type(direction) is not tuple and isinstance(direction, (dict, Mapping)):
            values = direction.values()
            size = max(direction) + 1 if direction and not self.sparse else 0
        if not self.sparse and size > len(self.said):
            for vector in (self.said, *others):
                vector.grow(size)
        self.said.add(update.step, direction)
        self.path += abs(update.step) * hypot(*values)
        return direction

    def widen(self, size: int, *others: Any) -> None:
        """Make room for a batch's new features, which the base may start where it likes."""
        if not self.sparse and size > (before := len(self.said)):
            self.checked = self.checked or before
            for vector in (self.said, *others):
                vector.grow(size)

    def gap(self, model: Any) -> float:
        """How far a parameter is from what the updates said, or 0 if rounding could explain it."""
        real = model.parameters
        if self.sparse:
            said = self.said
            same = real == dict(compress(said.items(), said.values()))
            keys = () if same else real.keys() | said.keys()
            gaps = [real.get(key, 0.0) - said.get(key, 0.0) for key in keys]
        else:
            pairs = zip_longest(real[: self.checked], self.said.read()[: self.checked], fillvalue=0)
            gaps = list(starmap(sub, pairs))
        gap: float = max(map(abs, gaps), default=0.0)
        return gap if inf > gap > (1e-7 + self.updates * 2.0**-48) * self.path + 1e-300 else 0.0

    def verify(self, model: Any) -> None:
        if gap := self.gap(model):
            raise PerceptronError(
                f"{self.name} cannot be averaged or voted: after {self.updates:,} updates, a "
                f"parameter is {gap:.3g} away from what they said. Its updates must report every "
                "change, with anything that it shrinks, projects or evicts; see check_strategy"
            )

    def refusal(self, why: str) -> PerceptronError:
        return PerceptronError(
            f"{self.name} cannot be averaged or voted: {why}. "
            "To combine wrappers, put the pocket outside, as in Pocket(Averaged(...))"
        )


class Trust(Ledger):
    """Keeps no accounts, for a rule that is known to keep its word and never to shrink."""

    def enter(self, update: Update, *others: Any) -> Any:
        return update.direction

    def verify(self, model: Any) -> None:
        pass
