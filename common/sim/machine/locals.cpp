#include "sim/machine/locals.hpp"

#include "sim/machine/launch.hpp"

namespace kernelab::sim::machine {
namespace {

// From the top, a pointer's bits are 01, then the thread, the variable's number and the offset.
constexpr unsigned number_shift = 38;
constexpr unsigned thread_shift = 52;
constexpr unsigned mark_shift = 62;
constexpr std::size_t most_locals = std::size_t{1} << (thread_shift - number_shift);
/// An offset of 0 is halfway, which leaves room for any 32-bit index of either sign.
constexpr Address zero_offset = Address{1} << (number_shift - 1);

Address thread_in_block(const Warp& warp, unsigned lane) { return warp.index * warp_size + lane; }

}  // namespace

bool LocalPointer::is_of(const Warp& warp, unsigned lane) const {
    return thread == thread_in_block(warp, lane);
}

bool LocalPointer::has_ended(const Warp& warp, unsigned lane) const {
    return warp.number < local->ended.size() && has_lane(local->ended[warp.number], lane);
}

std::optional<Address> LocalPointer::resolve(const Warp& warp, unsigned lane, std::size_t size) const {
    if (!is_of(warp, lane) || has_ended(warp, lane) || offset < 0 || offset + size > local->size)
        return std::nullopt;
    return warp.stack_of(lane) + local->stack_offset + offset;
}

void Locals::declare(Warp& warp, const Op& op) {
    const unsigned first = first_lane(warp.active);
    const std::size_t begin = warp.read(op.sources[0], first) - warp.stack_of(first);
    const std::size_t size = warp.read(op.sources[1], first);
    const std::size_t stack_end = warp.frame().stack_end;
    if (begin > stack_end || size > stack_end - begin)
        return warp.raise({Trap::trap_instruction, op, warp.active});
    warp.device.notify(&Observer::on_frame, warp, warp.active, begin, begin + size);

    const auto [entry, is_new] = numbers_.try_emplace({op.site, begin}, locals_.size());
    if (entry->second == most_locals) return warp.write(op.results[0], warp.read(op.sources[0]));
    if (is_new) {
        wording::Label label = warp.launch.kernel.labels[op.immediate];
        label.element_size = size;
        for (const std::size_t extent : label.extents) label.element_size /= std::max<std::size_t>(extent, 1);
        locals_.push_back({std::move(label), begin, size});
    }
    std::vector<Lanes>& ended = locals_[entry->second].ended;
    if (warp.number < ended.size()) ended[warp.number] &= ~warp.active;

    const Address variable = Address{1} << mark_shift | entry->second << number_shift | zero_offset;
    for_each_lane(warp.active, [&](unsigned lane) {
        warp.write(op.results[0], lane, variable | thread_in_block(warp, lane) << thread_shift);
    });
}

void Locals::end(const Warp& warp, const Op& op) {
    const std::optional<LocalPointer> pointer = find(warp.read(op.sources[0], first_lane(warp.active)));
    if (!pointer) return;
    std::vector<Lanes>& ended = locals_[pointer->local - locals_.data()].ended;
    ended.resize(std::max<std::size_t>(ended.size(), warp.number + 1));
    ended[warp.number] |= warp.active;
}

std::optional<LocalPointer> Locals::take_apart(Address address) const {
    const std::size_t number = (address >> number_shift) % most_locals;
    if (address >> mark_shift != 1 || number >= locals_.size()) return std::nullopt;
    return LocalPointer{&locals_[number],
                        static_cast<unsigned>((address >> thread_shift) % limits::threads_per_block),
                        static_cast<std::int64_t>(address % (2 * zero_offset) - zero_offset)};
}

}  // namespace kernelab::sim::machine
