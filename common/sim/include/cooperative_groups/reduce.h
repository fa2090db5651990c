// Reductions and scans over the lanes of a tile or a coalesced group.

#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

#define KERNELAB_OPERATOR(name, result)                                 \
    template <class T>                                                  \
    struct name {                                                       \
        KERNELAB_DEVICE T operator()(T a, T b) const { return result; } \
    };
KERNELAB_OPERATOR(plus, a + b)
KERNELAB_OPERATOR(less, b < a ? b : a)
KERNELAB_OPERATOR(greater, a < b ? b : a)
KERNELAB_OPERATOR(bit_and, (a & b))
KERNELAB_OPERATOR(bit_or, a | b)
KERNELAB_OPERATOR(bit_xor, a ^ b)
#undef KERNELAB_OPERATOR

template <class Group, class T, class Operator = plus<T>>
KERNELAB_DEVICE T inclusive_scan(const Group& group, T value, Operator combine = {}) {
    const unsigned rank = group.thread_rank();
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T before = group.shfl_up(value, distance);
        value = rank < distance ? value : combine(before, value);
    }
    return value;
}

template <class Group, class T, class Operator = plus<T>>
KERNELAB_DEVICE T exclusive_scan(const Group& group, T value, Operator combine = {}) {
    value = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() > 0 ? value : T{};
}

template <class T, class Operator>
KERNELAB_DEVICE T reduce(const coalesced_group& group, T value, Operator combine) {
    const unsigned last = group.size() - 1;
    return group.shfl(inclusive_scan(group, value, combine), last);
}

/// A butterfly, which leaves the result in every lane.
template <unsigned Size, class Parent, class T, class Operator>
KERNELAB_DEVICE T reduce(const thread_block_tile<Size, Parent>& tile, T value, Operator combine) {
    if constexpr (Size > 32) {
        return tile.across_warps(reduce(tile.this_warp(), value, combine), combine);
    } else {
        for (unsigned flip = Size / 2; flip > 0; flip /= 2)
            value = combine(value, tile.shfl_xor(value, flip));
        return value;
    }
}

}  // namespace cooperative_groups
