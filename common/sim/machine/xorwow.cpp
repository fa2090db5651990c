#include "sim/machine/xorwow.hpp"

#include <bit>
#include <vector>

namespace kernelab::sim::machine {
namespace {

/// A step is linear over GF(2), so a jump is known by what it makes of each single bit.
using Jump = std::array<Xorshift, 8 * sizeof(Xorshift)>;

Xorshift step(const Xorshift& state) {
    const std::uint32_t oldest = state[0] ^ state[0] >> 2;
    return {state[1], state[2], state[3], state[4], state[4] ^ state[4] << 4 ^ oldest ^ oldest << 1};
}

Xorshift jumped(const Jump& jump, const Xorshift& state) {
    Xorshift sum{};
    for (unsigned word = 0; word < state.size(); ++word) {
        for (std::uint32_t rest = state[word]; rest != 0; rest &= rest - 1) {
            const Xorshift& image = jump[32 * word + std::countr_zero(rest)];
            for (unsigned i = 0; i < sum.size(); ++i) sum[i] ^= image[i];
        }
    }
    return sum;
}

/// Jump k makes 2^k steps.
std::vector<Jump> doubling_jumps() {
    std::vector<Jump> jumps(longest_xorshift_jump + 64);
    for (std::size_t k = 0; k < jumps.size(); ++k) {
        for (unsigned bit = 0; bit < jumps[k].size(); ++bit) {
            Xorshift single{};
            single[bit / 32] = 1U << bit % 32;
            jumps[k][bit] = k == 0 ? step(single) : jumped(jumps[k - 1], jumps[k - 1][bit]);
        }
    }
    return jumps;
}

}  // namespace

Xorshift advance_xorshift(Xorshift state, std::uint64_t count, unsigned shift) {
    static const std::vector<Jump> jumps = doubling_jumps();
    for (; count != 0; count &= count - 1) state = jumped(jumps[shift + std::countr_zero(count)], state);
    return state;
}

}  // namespace kernelab::sim::machine
