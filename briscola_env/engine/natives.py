"""Steps that Numba would not find by itself, each with the LLVM code that kernels run for it.

docs/speed.md says what each is worth. One that gains less than a tenth does not belong here.
"""

import functools
from typing import Any

from numpy.typing import NDArray

from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.engine.compiled import native
from briscola_env.game.cards import NUM_ACTIONS


def _emit_spread(lanes: int, streams: bool, builder: Any, bits: Any, out: Any, at: Any) -> None:
    """LLVM turns a choice by a vector of bits into a few SIMD instructions, on any processor."""
    from llvmlite import ir

    target = builder.gep(out, [at])
    kind = target.type.pointee
    done = 0
    while done < lanes:
        width = 1 << min(5, (lanes - done).bit_length() - 1)
        vector = ir.VectorType(kind, width)
        zeros, ones = (ir.Constant(vector, [kind(number)] * width) for number in (0, 1))
        part = builder.trunc(builder.lshr(bits, bits.type(done)), ir.IntType(width))
        numbers = builder.select(builder.bitcast(part, ir.VectorType(ir.IntType(1), width)), ones, zeros)
        pointer = builder.bitcast(builder.gep(target, [at.type(done)]), vector.as_pointer())
        store = builder.store(numbers, pointer, align=1)
        if streams and kind == ir.FloatType():
            store.align = 32
            store.set_metadata("nontemporal", builder.module.add_metadata([ir.IntType(32)(1)]))
        done += width


def _emit_fence(builder: Any) -> None:
    builder.fence("seq_cst")


def _emit_prefetch(builder: Any, array: Any, at: Any) -> None:
    from llvmlite import ir

    pointer, flag = builder.bitcast(builder.gep(array, [at]), ir.IntType(8).as_pointer()), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
    instruction = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(instruction, [pointer, flag(0), flag(3), flag(1)])  # to read, into every cache, as data


@native(functools.partial(_emit_spread, WORD_BITS, False))
def spread_word(bits: int, out: NDArray[Any], at: int) -> None:
    """Write a word's bits as zeros and ones into a contiguous array, from its flat index `at` on."""
    out.flat[at : at + WORD_BITS] = [bits >> bit & 1 for bit in range(WORD_BITS)]


@native(functools.partial(_emit_spread, NUM_ACTIONS, False))
def spread_actions(actions: int, out: NDArray[Any], at: int) -> None:
    out.flat[at : at + NUM_ACTIONS] = [actions >> bit & 1 for bit in range(NUM_ACTIONS)]


@native(functools.partial(_emit_spread, WORD_BITS, True))
def stream_word(bits: int, out: NDArray[Any], at: int) -> None:
    """As `spread_word`, to a 32-byte boundary, without first reading the memory into the cache."""
    spread_word(bits, out, at)


@native(_emit_fence)
def end_streaming() -> None:
    """Let other threads see what was streamed."""


@native(_emit_prefetch)
def prefetch(array: NDArray[Any], at: int) -> None:
    """Tell the processor that this flat index will soon be used. It reads nothing, so any index is safe."""
