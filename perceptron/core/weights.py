"""The weights while they are being learnt, and where they start."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from itertools import compress
from math import isfinite
from operator import add, sub
from random import Random
from typing import Any, Union

from ..errors import OVERFLOW, PerceptronError, finite, positive, whole
from ..vectors import Vector, dot, total
from .dataset import Dataset
from .models import Hyperplane


class Weights:
    """A mutable ŵ = (b, w): the bias is `values[0]`, as the constant 1 is x̂[0].

    >>> w = Weights.zeros(3)
    >>> w.add(0.5, (1, 4, 6))
    >>> w.hyperplane()
    Hyperplane(weights=(2.0, 3.0), bias=0.5)
    """

    _scale = 1.0  # ŵ is this times `_stored`. Only `shrink` makes it other than 1.

    def __init__(self, values: Iterable[float]) -> None:
        self.values = [value + 0.0 for value in values]  # Makes floats, and turns -0.0 into 0.0.

    @classmethod
    def zeros(cls, size: int) -> Weights:
        return cls([0.0] * size)

    def dot(self, x: Vector) -> float:
        """The score ŵ·x̂."""
        w, scale = self._stored, self._scale
        if scale != 1.0 and isinstance(x, Mapping):
            return total([value * (scale * w[j]) for j, value in x.items() if 0 <= j < len(w)])
        return dot(x, self.read())

    def add(self, step: float, x: Vector) -> None:
        """ŵ ← ŵ + step x̂. A sparse x̂ costs time only in its entries."""
        w, step = self._stored, step / self._scale
        if type(x) is dict or (type(x) is not tuple and isinstance(x, Mapping)):
            for j, value in x.items():
                w[j] += step * value
        elif len(x) != len(w):
            raise PerceptronError(f"cannot add {len(x)} numbers to {len(w)} weights")
        elif step == 1.0 or step == -1.0:  # The usual step needs no multiplication.
            w[:] = [*map(add if step > 0.0 else sub, w, x)]
        else:
            w[:] = [a + step * b for a, b in zip(w, x)]

    def shrink(self, factor: float) -> None:
        """ŵ ← factor ŵ, in constant time: the factor is set aside until it grows extreme."""
        if 1e-30 < abs(scale := self._scale * finite("the factor", factor)) < 1e30:
            self._scale = scale
        else:
            self.values[:] = [factor * value + 0.0 for value in self.values]

    def grow(self, size: int) -> None:
        """Add zeros up to `size`, for features that are new."""
        self._stored += [0.0] * (size - len(self._stored))

    def hyperplane(self) -> Hyperplane:
        """A snapshot, which later updates do not change."""
        bias, *weights = in_range(self.read())
        return Hyperplane(weights, bias)

    @property
    def values(self) -> list[float]:
        """ŵ as a list that may be written to. Asking for it multiplies any factor in."""
        if self._scale != 1.0:
            self._stored[:], self._scale = self.read(), 1.0
        return self._stored

    @values.setter
    def values(self, values: list[float]) -> None:
        self._stored, self._scale = values, 1.0

    @property
    def shrunk(self) -> bool:
        """Whether a factor is set aside, so that reading all of ŵ takes a pass."""
        return self._scale != 1.0

    def read(self) -> list[float]:
        """ŵ, not to be written to. Unlike `values`, it leaves later rounding as it would be."""
        scale = self._scale
        return self._stored if scale == 1.0 else [scale * value for value in self._stored]

    def __len__(self) -> int:
        return len(self._stored)

    def __deepcopy__(self, memo: dict[int, Any]) -> Weights:
        memo.setdefault(id(self._stored), self._stored.copy())  # Floats need no copying.
        new = memo[id(self)] = copy(self)
        vars(new).update(deepcopy(vars(self), memo))
        return new

    def __repr__(self) -> str:
        return f"Weights({self.read()})"


class SparseWeights(dict[Any, float]):
    """Mutable weights by name or index. One that is not stored is zero."""

    def __missing__(self, key: object) -> float:
        return 0.0

    def add(self, step: float, x: Mapping[Any, float]) -> None:
        get = self.get
        for key, value in x.items():
            self[key] = get(key, 0.0) + step * value

    def shrink(self, factor: float) -> None:
        self.update({key: factor * value for key, value in self.items()})


def non_zero(weights: Mapping[Any, float]) -> SparseWeights:
    """A copy for a model to keep."""
    in_range(list(weights.values()))
    return SparseWeights(compress(weights.items(), weights.values()))


def in_range(values: list[float]) -> list[float]:
    """`values`, provided that training has not made them overflow."""
    if not all(map(isfinite, values)):
        raise PerceptronError(OVERFLOW)
    return values


@dataclass(frozen=True)
class SmallRandom:
    """Start with each weight, and the bias, drawn uniformly from ±`size`."""

    seed: int = 0
    size: float = 0.01

    def __post_init__(self) -> None:
        whole("seed", self.seed, 0)
        positive("size", self.size)


Initial = Union[Hyperplane, SmallRandom, None]


def starting(initial: Initial, data: Dataset) -> Weights:
    """The weights that `initial` asks for."""
    size = data.dimension
    if initial is None:
        return Weights.zeros(size)
    if isinstance(initial, SmallRandom):
        random = Random(int(initial.seed)).random
        bias, *weights = (initial.size * (2 * random() - 1) for _ in range(size))
        return Weights([bias * data.constant, *weights])
    if not isinstance(initial, Hyperplane):
        raise PerceptronError(f"initial must be None, a Hyperplane or SmallRandom, not {initial!r}")
    if initial.bias and not data.constant:
        raise PerceptronError(f"initial has the bias {initial.bias}, but the run is to have none")
    spare = len(initial.parameters) - size  # Sparse rows need not reach the last feature.
    if spare < 0 or (spare > 0 and isinstance(data.x[0], tuple)):
        raise PerceptronError(
            f"initial has {len(initial.weights)} weights, but the rows have {size - 1} features"
        )
    return Weights(initial.parameters)
