#include "sim/profile/traffic.hpp"

#include <algorithm>

#include "sim/profile/request_cost.hpp"

namespace kernelab::sim::profile {

using machine::line_size;

void Traffic::begin_block(const machine::Block& block) {
    waits_.resize(std::max<std::size_t>(waits_.size(), block.warps.back().number + 1));
    for (const machine::Warp& warp : block.warps) waits_[warp.number] = {};
}

Traffic::CacheLine& Traffic::cache_line(const machine::Request& request, const machine::Piece& piece) {
    constexpr std::size_t lines = cache_bytes / line_size;
    // The golden ratio keeps buffers apart, and the quotient the rows of a wide matrix.
    constexpr std::size_t between_buffers = lines * 618 / 1000;
    const std::size_t line = request.first_line() + piece.line;
    CacheLine& found = cache_[(line + line / lines + request.region.number * between_buffers) % lines];
    const machine::Address address = request.start + machine::Address{piece.line} * line_size;
    if (found.address != address || found.launch != launch_) found = {address, launch_};
    return found;
}

void Traffic::load(const machine::Warp& warp, const machine::Request& request) {
    unsigned missed = 0;
    for (const machine::Piece& piece : request.shape.pieces) {
        CacheLine& line = cache_line(request, piece);
        const unsigned wanted = sectors_of(piece) & ~line.sectors;
        if (wanted == 0) continue;
        line.sectors |= wanted;
        missed += std::popcount(wanted);
    }
    if (missed == 0) return;
    demand.memory_bytes += std::uint64_t{missed} * sector_size;
    // Loads set out together until the warp stores, or goes round a loop.
    machine::Site& last_miss = waits_[warp.number].last_miss;
    if (request.op.site <= last_miss) round_trip(warp);
    last_miss = request.op.site;
}

void Traffic::store(const machine::Warp& warp, unsigned bytes) {
    demand.memory_bytes += bytes;
    waits_[warp.number].last_miss = machine::no_site;
}

void Traffic::atomic(const machine::Request& request, unsigned turns) {
    for (const machine::Piece& piece : request.shape.pieces) {
        demand.most_atomics_on_a_line = std::max<std::uint64_t>(demand.most_atomics_on_a_line,
                                                                cache_line(request, piece).atomics += turns);
    }
}

// A GPU interleaves a warp's stacks, so a line holds the same word of each. Loads find it in the cache.
void Traffic::local(const machine::Warp& warp, const machine::Request& request) {
    constexpr unsigned word_size = 4;
    machine::Row words{};
    machine::for_each_lane(request.shape.lanes, [&](unsigned lane) {
        words[lane] = (request.address(lane) - warp.stack_of(lane)) / word_size;
    });
    const unsigned words_each = (request.shape.size + word_size - 1) / word_size;
    for (machine::Lanes rest = request.shape.lanes; rest != 0;) {
        const std::uint32_t word = words[machine::first_lane(rest)];
        const machine::Lanes in_line =
            machine::lanes_where(rest, [&](unsigned lane) { return words[lane] == word; });
        demand.passes += words_each;
        if (request.action() == machine::Action::write)
            demand.memory_bytes += std::uint64_t{words_each} * stored_bytes(in_line);
        rest &= ~in_line;
    }
}

void Traffic::round_trip(const machine::Warp& warp) {
    ++demand.round_trips;
    demand.most_round_trips_of_a_warp =
        std::max(demand.most_round_trips_of_a_warp, ++waits_[warp.number].round_trips);
}

}  // namespace kernelab::sim::profile
