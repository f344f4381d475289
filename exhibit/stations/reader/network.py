"""Back-propagation. Networks of one shape are held and trained together; a lone network is a set of one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import log, prod
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float32]


def _uniform(shape: tuple[int, ...], random: Random | np.random.Generator) -> Array:
    """From 0 to 1. The kiosk gives a `Random`, since `numpy.random` would load 5 MB of libraries."""
    if isinstance(random, Random):
        bits = np.frombuffer(random.randbytes(2 * prod(shape)), "<u2").reshape(shape)
        return np.array(bits / 2**16, np.float32)
    return random.random(shape, np.float32)


class Networks(Struct, frozen=True, eq=False):
    """Inputs and outputs lie between 0 and 1. All the networks see the same inputs, and share no weight.

    Each product of matrices is one network's own, which for small networks is too little for BLAS to
    share among threads.
    """

    layers: tuple[Array, ...]  # each is [network, neuron, neuron below], with the bias last
    rate: float = 0.5
    momentum: float = 0.9  # 0 turns it off
    changes: tuple[Array, ...] = ()  # the last change to each layer, which momentum carries on

    def __post_init__(self) -> None:
        for array in self.layers + self.changes:
            array.flags.writeable = False

    @classmethod
    def random(cls, sizes: Sequence[int], random: Random | np.random.Generator, count: int = 1) -> Networks:
        """`sizes` counts the neurons of each layer, from the inputs to the outputs."""
        if len(sizes) < 2 or min(sizes) < 1:
            raise ValueError("a network needs inputs and outputs, and a neuron in every layer")
        return cls(
            tuple(
                (_uniform((count, above, below + 1), random) - 0.5) * (12 / (below + 1)) ** 0.5
                for below, above in pairwise(sizes)
            )
        )

    def __len__(self) -> int:
        return len(self.layers[0])

    def __getitem__(self, chosen: Sequence[int]) -> Networks:
        return replace(self, layers=tuple(layer[list(chosen)] for layer in self.layers), changes=())

    def __add__(self, other: Networks) -> Networks:
        layers = tuple(np.concatenate(pair) for pair in zip(self.layers, other.layers, strict=True))
        return replace(self, layers=layers, changes=())

    def __str__(self) -> str:
        heading = f"{len(self)} x {self.sizes}, rate {self.rate}, momentum {self.momentum}"
        return "\n".join([heading, *(np.array2string(layer, precision=3) for layer in self.layers)])

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.layers[0].shape[2] - 1, *(layer.shape[1] for layer in self.layers))

    @property
    def weights(self) -> int:
        return sum(layer.size for layer in self.layers)

    def with_input(self) -> Networks:
        """With one more input, the last, which counts for nothing until it is trained."""
        first, *rest = self.layers
        return replace(self, layers=(np.insert(first, -1, 0, axis=2), *rest), changes=())

    def unsure(self, count: int) -> Networks:
        """With every output's bias at odds of 1 in `count`."""
        *rest, last = self.layers
        last = last.copy()
        last[..., -1] = -log(count - 1) / 2
        return replace(self, layers=(*rest, last))

    def with_output(self, bias: float = 0) -> Networks:
        """With one more output, the last, which answers with its bias alone until it is trained."""
        *rest, last = self.layers
        grown = np.pad(last, ((0, 0), (0, 1), (0, 0)))
        grown[:, -1, -1] = bias
        return replace(self, layers=(*rest, grown), changes=())

    def activity(self, inputs: ArrayLike) -> list[Array]:
        """Every layer's answer, from -1 to 1, to inputs given as [example, input]. Examples come last."""
        activity = [2 * np.asarray(inputs, np.float32).T - 1]
        for layer in self.layers:
            activity.append(np.tanh(layer[..., :-1] @ activity[-1] + layer[..., -1:]))
        return activity

    def query(self, inputs: ArrayLike) -> Array:
        """[example, input] to [example, output], with the networks' outputs side by side."""
        outputs = self.activity(inputs)[-1]
        answers: Array = np.add(outputs.reshape(len(self) * self.sizes[-1], -1).T / 2, 0.5)
        return answers

    def backprop(self, inputs: ArrayLike, targets: ArrayLike) -> Networks:
        """One step down the mean cross-entropy of the examples. Targets are laid out as `query` answers."""
        *below, outputs = self.activity(inputs)
        wanted = 2 * np.asarray(targets, np.float32).T.reshape(outputs.shape) - 1
        error = (wanted - outputs) * (self.rate / outputs.shape[-1])
        changes: list[Array] = []
        for layer, cause in zip(reversed(self.layers), reversed(below), strict=True):
            change = np.concatenate([error @ cause.mT, error.sum(axis=2, keepdims=True)], axis=2)
            changes.insert(0, change)
            if cause is not below[0]:
                weights = layer[..., :-1].mT
                # For a single output the product is an outer one, at which matmul is slow.
                error = (weights * error if layer.shape[1] == 1 else weights @ error) * (1 - cause * cause)
        for change, last in zip(changes, self.changes, strict=False):
            change += self.momentum * last
        layers = tuple(layer + change for layer, change in zip(self.layers, changes, strict=True))
        return replace(self, layers=layers, changes=tuple(changes))

    def reinforced(self, inputs: ArrayLike, strength: float) -> Networks:
        """Hebb's rule, as a start: each network is shown its own row of `inputs` while it is made to fire.

        The first neuron of each layer fires, so its weights become the activity below it. Its bias is set
        so that this input just excites it. The other hidden neurons are left free for back-propagation.
        """
        own = 2 * np.asarray(inputs, np.float32) - 1
        first, *rest = (layer.copy() for layer in self.layers)
        first[:, 0, :-1] = strength * own
        first[:, 0, -1] = 0.5 - strength * (own * own).sum(axis=1)
        for layer in rest:
            layer[:, 0] = 0
            layer[:, 0, 0] = 3
        return replace(self, layers=(first, *rest), changes=())
