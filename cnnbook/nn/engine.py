"""The work behind `Network`'s methods, on batches that have been checked already."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from cnnbook._arguments import Array, within_limit
from cnnbook._dtypes import DType
from cnnbook.nn import stack
from cnnbook.nn.layer import Layer, Mode, Pass, Weights
from cnnbook.nn.layers import MaxPool, ReLU
from cnnbook.nn.loss import cross_entropy
from cnnbook.nn.weights import not_finite
from cnnbook.ops import fast


@dataclass(frozen=True)
class Engine:
    """Layers with the arrays that they use just now."""

    layers: tuple[Layer, ...]
    weights: list[Weights]
    plan: stack.Plan
    dtype: DType
    rng: np.random.Generator
    fine_tuning: bool = False

    def part(self, start: int, stop: int | None = None) -> Engine:
        """Some of the layers, on the very same arrays."""
        layers = self.layers[start:stop]
        plan = stack.Plan.of(layers, self.plan.shapes[start])
        return replace(self, layers=layers, weights=self.weights[start:stop], plan=plan)

    def pooling_first(self) -> Engine:
        """The same outputs and gradients, sooner: after max pooling, ReLU has less to do."""
        layers = list(self.layers)
        for n, pair in enumerate(pairwise(self.layers)):
            if tuple(map(type, pair)) == (ReLU, MaxPool):
                layers[n : n + 2] = reversed(pair)
        return replace(self, layers=tuple(layers))

    def forward(self, batch: Array, training: bool = False) -> Iterator[Pass]:
        """Each layer's pass."""
        within_limit("the largest layer's output", (len(batch), self.plan.widest))
        x = fast.arranged(batch.astype(self.dtype), self.plan.slid_over)
        mode = Mode(training, self.rng, self.fine_tuning)
        return stack.forward(self.layers, x, self.weights, mode)

    def output(self, batch: Array) -> Array:
        """The last layer's output, in use. A batch of any size needs little memory."""
        within_limit("the result", shape := (len(batch), *self.plan.shapes[-1]))
        y, quick = np.empty(shape, self.dtype), self.pooling_first()
        for some in self.plan.portions(len(batch)):
            output = batch[some]
            for step in quick.forward(output):
                output = step.y
            y[some] = output
        return y

    def measure(self, batch: Array, labels: Array) -> tuple[float, float]:
        """The loss and the accuracy, in use."""
        if np.isnan(scores := self.output(batch)).any():
            cause = not_finite(self.weights)
            cause = f"the weights {cause} hold NaN or infinity" if cause else "a layer made it"
            raise ValueError(f"a score is NaN, so none is highest: {cause}")
        with np.errstate(invalid="ignore"):  # an infinite score is still the highest
            loss, _ = cross_entropy(scores, labels)
        return loss, float((scores.argmax(axis=1) == labels).mean())

    def gradients(self, batch: Array, labels: Array, training: bool) -> tuple[float, list[Weights]]:
        """The loss, and its gradient for each array."""
        steps = list(self.pooling_first().forward(batch, training))
        loss, dy = cross_entropy(steps[-1].y if steps else batch, labels)
        gradients: list[Weights] = [{} for _ in steps]
        for index in reversed(range(len(steps))):
            step = steps.pop()  # so that its arrays' memory serves the steps still to come
            gradients[index] = step.to_weights(dy)
            if not any(self.plan.stored[:index]):
                break  # nothing further back has weights
            dy = step.to_input(dy)
        return loss, gradients

    def input_gradient(self, batch: Array, labels: Array) -> Array:
        """The gradient of each example's score for its label."""
        dx, quick = np.empty(batch.shape, self.dtype), self.pooling_first()
        for some in self.plan.portions(len(batch)):
            dy = (labels[some, None] == np.arange(self.plan.shapes[-1][0])).astype(self.dtype)
            for step in reversed(list(quick.forward(batch[some]))):
                dy = step.to_input(dy)
            dx[some] = dy
        return dx
