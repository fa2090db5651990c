// Atomic functions, for the types that a GPU has them for, in each of the three scopes.
//
// They are written in PTX because CUDA's atomics order nothing, whereas Clang puts a fence before its own
// compare-and-swap. That would hide a program's missing __threadfence().

#pragma once

#include <kernelab_device/specifiers.h>

#define KERNELAB_ATOMIC(name, scope, T, operation, constraint)   \
    KERNELAB_DEVICE T name(T* address, T value) {                \
        T old;                                                   \
        asm volatile("atom" scope "." operation " %0, [%1], %2;" \
                     : "=" constraint(old)                       \
                     : "l"(address), constraint(value)           \
                     : "memory");                                \
        return old;                                              \
    }
#define KERNELAB_CAS(name, scope, T, type, constraint)                       \
    KERNELAB_DEVICE T name(T* address, T expected, T value) {                \
        T old;                                                               \
        asm volatile("atom" scope ".cas." type " %0, [%1], %2, %3;"          \
                     : "=" constraint(old)                                   \
                     : "l"(address), constraint(expected), constraint(value) \
                     : "memory");                                            \
        return old;                                                          \
    }
#define KERNELAB_INTEGER_ATOMICS(suffix, scope, T, sign, bits, constraint)   \
    KERNELAB_ATOMIC(atomicAdd##suffix, scope, T, "add.u" bits, constraint)   \
    KERNELAB_ATOMIC(atomicExch##suffix, scope, T, "exch.b" bits, constraint) \
    KERNELAB_CAS(atomicCAS##suffix, scope, T, "b" bits, constraint)          \
    KERNELAB_ORDER_AND_BITS(suffix, scope, T, sign, bits, constraint)
#define KERNELAB_ORDER_AND_BITS(suffix, scope, T, sign, bits, constraint)      \
    KERNELAB_ATOMIC(atomicMin##suffix, scope, T, "min." sign bits, constraint) \
    KERNELAB_ATOMIC(atomicMax##suffix, scope, T, "max." sign bits, constraint) \
    KERNELAB_ATOMIC(atomicAnd##suffix, scope, T, "and.b" bits, constraint)     \
    KERNELAB_ATOMIC(atomicOr##suffix, scope, T, "or.b" bits, constraint)       \
    KERNELAB_ATOMIC(atomicXor##suffix, scope, T, "xor.b" bits, constraint)
#define KERNELAB_ATOMICS(suffix, scope)                                             \
    KERNELAB_INTEGER_ATOMICS(suffix, scope, int, "s", "32", "r")                    \
    KERNELAB_INTEGER_ATOMICS(suffix, scope, unsigned, "u", "32", "r")               \
    KERNELAB_INTEGER_ATOMICS(suffix, scope, unsigned long long, "u", "64", "l")     \
    KERNELAB_ORDER_AND_BITS(suffix, scope, long long, "s", "64", "l")               \
    KERNELAB_ATOMIC(atomicInc##suffix, scope, unsigned, "inc.u32", "r")             \
    KERNELAB_ATOMIC(atomicDec##suffix, scope, unsigned, "dec.u32", "r")             \
    KERNELAB_ATOMIC(atomicAdd##suffix, scope, float, "add.f32", "f")                \
    KERNELAB_ATOMIC(atomicAdd##suffix, scope, double, "add.f64", "d")               \
    KERNELAB_ATOMIC(atomicExch##suffix, scope, float, "exch.b32", "f")              \
    KERNELAB_DEVICE unsigned atomicSub##suffix(unsigned* address, unsigned value) { \
        return atomicAdd##suffix(address, -value);                                  \
    }                                                                               \
    KERNELAB_DEVICE int atomicSub##suffix(int* address, int value) {                \
        return atomicAdd##suffix(address, -static_cast<unsigned>(value));           \
    }

KERNELAB_ATOMICS(, "")
KERNELAB_ATOMICS(_block, ".cta")
KERNELAB_ATOMICS(_system, ".sys")
KERNELAB_CAS(atomicCAS, "", unsigned short, "b16", "h")

#undef KERNELAB_ATOMICS
#undef KERNELAB_ORDER_AND_BITS
#undef KERNELAB_INTEGER_ATOMICS
#undef KERNELAB_CAS
#undef KERNELAB_ATOMIC
