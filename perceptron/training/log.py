"""The bookkeeping of a run, kept out of the loop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Callable, Generic

from ..core.dataset import Examples
from ..core.mistakes import errors
from ..core.strategy import M, State, Strategy, Update
from ..errors import PerceptronError
from .progress import Progress
from .results import Epoch, History, Result, Step, Trace
from .stopping import Criterion, named
from .validation import Validation

# One quiet epoch proves nothing: a pocket stands still while the average under it moves.
STALL_EPOCHS = 1000


@dataclass(frozen=True)
class Options:
    """The arguments of `train` that are about the run and not the rule."""

    stop: Criterion
    past_convergence: bool = False
    validation: Any = None
    trace: bool = False
    on_update: Callable[[Progress[Any]], object] | None = None
    on_epoch: Callable[[Progress[Any]], object] | None = None
    view: Callable[[Examples, Callable[[], Any]], Progress[Any]] = Progress


class Log(Generic[State, M]):
    """Records a run, tells when it is over, and makes its result.

    A `Progress` remembers the errors that were read from it. So the criteria have one,
    `progress`, and the watchers another, and no criterion can tell that it is watched.
    """

    def __init__(
        self, strategy: Strategy[State, M], state: State, data: Examples, options: Options
    ) -> None:
        self.strategy, self.state, self.data, self.options = strategy, state, data, options
        self.latest: M | None = None
        self.watched, self.progress = options.view(data, self.model), options.view(data, self.model)
        watching = options.trace or options.on_update or options.on_epoch
        self.views = [self.progress, self.watched] if watching else [self.progress]
        self.steps = [Step(0, None, self.model(), data)] if options.trace else []
        held_out = options.validation
        self.validation = None if held_out is None else Validation(held_out, data, self.model())
        self.may_stall = not options.past_convergence or named(options.stop).needs_change()
        self.visits = self.updates = 0  # before this epoch
        self.unmoved: set[int] = set()  # the examples visited in epochs with no update since
        self.resting: M | None = None  # the model after the last such epoch
        self.idle = 0  # how many of them in a row left the model as it was

    def model(self) -> M:
        if self.latest is None:
            self.latest = self.strategy.model(self.state)
        return self.latest

    def updated(self, update: Update) -> None:
        self.latest = None
        for view in self.views:
            view.updates += 1
            view.visits = self.visits + update.visit + 1
            view.update, view.between_epochs = update, False
        if self.steps:
            self.steps.append(Step(self.progress.epochs + 1, update.index, self.model(), self.data))
        if self.options.on_update:
            self.options.on_update(self.watched)

    def epoch_ended(self, visits: Sequence[int]) -> None:
        self.latest = None
        epoch = self._epoch()
        self.visits, self.updates = self.visits + len(visits), self.progress.updates
        for view in self.views:
            view.epochs, view.visits, view.between_epochs = epoch.epoch, self.visits, True
            view.history.append(epoch)
        if self.steps:
            _ = self.watched.errors  # A trace has every epoch's errors in its history.
        if self.options.on_epoch:
            self.options.on_epoch(self.watched)

    def finished(self, visits: Sequence[int]) -> str | None:
        """Whether, after an epoch of these visits, the run has "converged" or "stalled"."""
        if self.progress.history[-1].updates:
            self.unmoved, self.resting, self.idle = set(), None, 0
            return None
        self.unmoved.update(visits)
        may_end = self._at_rest() and not self.options.past_convergence
        if may_end and next(errors(self.model(), self.data), None) is None:
            return "converged"
        if self.may_stall:
            self.idle = self.idle + 1 if self.resting in (None, self.model()) else 0
            self.resting = self.model()
        return "stalled" if self.idle >= STALL_EPOCHS else None

    def ended(self, reason: str) -> tuple[Result[M], State]:
        """The result, and the state that its model came from."""
        model, state, wrong = self.model(), self.state, self.progress.errors
        history = self.progress.history
        for k, epoch in enumerate(self.watched.history[: len(history)]):
            history[k] = epoch if history[k].errors is None else history[k]
        if not self.progress.between_epochs:
            history.append(self._epoch(wrong))
        if best := self.validation:
            model, state = best.model, best.state
            wrong = sum(1 for _ in errors(model, self.data))
        has_bias = getattr(self.data, "constant", 1) != 0
        if not has_bias and getattr(model, "bias", 0) != 0:
            raise PerceptronError(
                "bias=False, but the strategy learnt a bias; it should move its bias in "
                "proportion to data.constant, as a rule that adds x̂ does"
            )
        trace = Trace(self.steps[1:])
        trace.start = self.steps[0] if self.steps else None
        result = Result(
            model,
            converged=self._at_rest() and not wrong,
            reason=reason,
            epochs=len(history),
            updates=self.progress.updates,
            errors=wrong,
            rows=len(self.data.indices),
            history=History(history),
            trace=trace,
            best_epoch=best.epoch if best else None,
            _bias=has_bias,
        )
        del self.progress, self.watched, self.views  # A cycle through them would hold the data.
        return result, state

    def _at_rest(self) -> bool:
        """Whether every example has been visited since the last update."""
        return self.progress.between_epochs and len(self.unmoved) == len(self.data.indices)

    def _epoch(self, errors: int | None = None) -> Epoch:
        epoch = Epoch(self.progress.epochs + 1, self.progress.updates - self.updates, errors)
        if not self.validation:
            return epoch
        # A state is needed again only to go on learning.
        state = self.state if hasattr(self.strategy, "resume") else None
        return epoch.counted(errors, self.validation.consider(epoch.epoch, self.model(), state))
