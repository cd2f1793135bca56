"""ONNX graphs written as array expressions.

Every tensor is float32, with the batch as its first axis. A truth is 0 or 1, so `a * b` is "and" and
`1 - a` is "not", and a set of cards is 40 truths.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

OPSET = 13

Operand: TypeAlias = "Tensor | ArrayLike"


class Graph:
    def __init__(self) -> None:
        self._nodes: list[NodeProto] = []
        self._constants: dict[bytes, TensorProto] = {}
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []

    def input(self, name: str, *shape: int) -> Tensor:
        """An int32 input. One number a view becomes a column, which broadcasts against any row."""
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT32, ["batch", *shape]))
        floats = Tensor(self, name).apply("Cast", to=TensorProto.FLOAT)
        return floats if shape else floats.reshape(1)

    def output(self, name: str, tensor: Tensor, element_type: int, *shape: int) -> None:
        tensor.reshape(*shape).apply("Cast", to=element_type).named(name)
        self._outputs.append(helper.make_tensor_value_info(name, element_type, ["batch", *shape]))

    def constant(self, values: ArrayLike, dtype: type[np.generic] = np.float32) -> Tensor:
        proto = numpy_helper.from_array(np.asarray(values, dtype))
        content = proto.SerializeToString()
        proto.name = f"constant_{len(self._constants)}"
        return Tensor(self, self._constants.setdefault(content, proto).name)

    def node(self, operator: str, operands: Sequence[Operand], name: str = "", **attributes: Any) -> Tensor:
        name = name or f"{operator}_{len(self._nodes)}"
        inputs = [(each if isinstance(each, Tensor) else self.constant(each)).name for each in operands]
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return Tensor(self, name)

    def to_proto(self, name: str) -> GraphProto:
        constants = list(self._constants.values())
        return helper.make_graph(self._nodes, name, self._inputs, self._outputs, constants)


@dataclass(frozen=True)
class Tensor:
    """A value in a graph. Each operation adds nodes, and broadcasts as in NumPy."""

    graph: Graph
    name: str

    def apply(self, operator: str, *others: Operand, **attributes: Any) -> Tensor:
        return self.graph.node(operator, [self, *others], **attributes)

    def named(self, name: str) -> Tensor:
        return self.graph.node("Identity", [self], name)

    def __add__(self, other: Operand) -> Tensor:
        return self.apply("Add", other)

    def __sub__(self, other: Operand) -> Tensor:
        return self.apply("Sub", other)

    def __rsub__(self, other: float) -> Tensor:
        return self.graph.node("Sub", [other, self])

    def __mul__(self, other: Operand) -> Tensor:
        return self.apply("Mul", other)

    def __matmul__(self, other: Operand) -> Tensor:
        return self.apply("MatMul", other)

    def __mod__(self, power_of_two: int) -> Tensor:
        return self - (self * (1 / power_of_two)).apply("Floor") * power_of_two

    def __gt__(self, other: Operand) -> Tensor:
        return self.apply("Greater", other).apply("Cast", to=TensorProto.FLOAT)

    def equals(self, other: Operand) -> Tensor:
        return self.apply("Equal", other).apply("Cast", to=TensorProto.FLOAT)

    def one_hot(self, size: int) -> Tensor:
        """Widen a last axis of length 1. A number out of range gives all zeros."""
        return self.equals(np.arange(size))

    def thermometer(self, size: int) -> Tensor:
        """Widen a last axis of length 1: as many ones as the number, then zeros."""
        return self > np.arange(size)

    def sum(self, axis: int = -1) -> Tensor:
        """The axis stays, with length 1."""
        return self.apply("ReduceSum", self._indices(axis))

    def max(self) -> Tensor:
        """Over the last axis, which stays, with length 1."""
        return self.apply("ReduceMax", axes=[-1])

    def part(self, start: int, stop: int, axis: int = -1) -> Tensor:
        return self.apply("Slice", self._indices(start), self._indices(stop), self._indices(axis))

    def at(self, index: int, axis: int = -1) -> Tensor:
        """The axis stays, with length 1."""
        return self.part(index, index + 1, axis)

    def reshape(self, *shape: int) -> Tensor:
        """The shape after the batch axis."""
        return self.apply("Reshape", self._indices(-1, *shape))

    def transposed(self) -> Tensor:
        """For a batch of matrices."""
        return self.apply("Transpose", perm=[0, 2, 1])

    def _indices(self, *values: int) -> Tensor:
        # ONNX requires int64 for shapes and axes. No computed tensor has that type.
        return self.graph.constant(values, np.int64)


def concat(tensors: Sequence[Tensor]) -> Tensor:
    """Join along the last axis."""
    return tensors[0].apply("Concat", *tensors[1:], axis=-1)
