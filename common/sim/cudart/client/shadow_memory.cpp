#include "sim/cudart/client/shadow_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <span>

namespace kernelab::sim::cudart::shadow {
namespace {

/// malloc() comes here, so nothing may be allocated.
Mark* leaf_of(std::uintptr_t address) {
    constexpr std::size_t bytes = leaf_span / granule;
    const std::atomic_ref<Mark*> entry = leaf_entry(address);
    Mark* leaf = entry;
    if (leaf != nullptr) return leaf;

    void* const fresh =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (fresh == MAP_FAILED) {
        std::fputs(
            "The simulator has no memory left to check host code. Use a smaller size, or lift the "
            "limit on virtual memory (ulimit -v).\n",
            stderr);
        _exit(2);
    }
    madvise(fresh, bytes, MADV_NOHUGEPAGE);  // most leaves have a few marks
    if (entry.compare_exchange_strong(leaf, static_cast<Mark*>(fresh))) return static_cast<Mark*>(fresh);
    munmap(fresh, bytes);
    return leaf;
}

/// Where the part of a range that lies in one leaf ends.
std::uintptr_t end_in_leaf(std::uintptr_t begin, std::uintptr_t end) {
    return begin + std::min(end - begin, leaf_span - begin % leaf_span);
}

std::span<Mark> marks_in(Mark* leaf, std::uintptr_t begin, std::uintptr_t end) {
    return {leaf + begin % leaf_span / granule, leaf + (end - 1) % leaf_span / granule + 1};
}

template <class Change>
void change(std::uintptr_t begin, std::uintptr_t end, const Change& change_marks) {
    for (; begin < end; begin = end_in_leaf(begin, end))
        change_marks(marks_in(leaf_of(begin), begin, end_in_leaf(begin, end)));
}

std::size_t count_unmarked(std::span<const Mark> marks) {
    std::size_t count = 0;
    for (std::uint64_t eight = 0; count + sizeof eight <= marks.size(); count += sizeof eight) {
        std::memcpy(&eight, &marks[count], sizeof eight);
        if (eight != 0) break;
    }
    while (count < marks.size() && std::bit_cast<std::uint8_t>(marks[count]) == 0) ++count;
    return count;
}

}  // namespace

std::uintptr_t next_marked(std::uintptr_t begin, std::uintptr_t end) {
    for (; begin < end && begin >> address_bits == 0; begin = end_in_leaf(begin, end)) {
        Mark* const leaf = leaf_entry(begin);
        if (leaf == nullptr) continue;
        const std::span<const Mark> marks = marks_in(leaf, begin, end_in_leaf(begin, end));
        const std::size_t count = count_unmarked(marks);
        if (count < marks.size()) return std::max(begin, (begin / granule + count) * granule);
    }
    return end;
}

void fill(std::uintptr_t begin, std::uintptr_t end, Mark mark) {
    change(begin, end, [&](std::span<Mark> marks) {
        std::memset(marks.data(), std::bit_cast<std::uint8_t>(mark), marks.size());
    });
}

void watch(std::uintptr_t begin, std::uintptr_t end, Watch watched) {
    // Eight at a time, since this is done for a large range at each access that the device clears.
    constexpr std::uint64_t in_each_byte = 0x0101'0101'0101'0101;
    const std::uint64_t kept = ~(std::bit_cast<std::uint8_t>(Mark{.watched = watch_all}) * in_each_byte);
    const std::uint64_t added = std::bit_cast<std::uint8_t>(Mark{.watched = watched}) * in_each_byte;
    change(begin, end, [&](std::span<Mark> marks) {
        for (std::uint64_t eight = 0; marks.size() >= sizeof eight; marks = marks.subspan(sizeof eight)) {
            std::memcpy(&eight, marks.data(), sizeof eight);
            eight = (eight & kept) | added;
            std::memcpy(marks.data(), &eight, sizeof eight);
        }
        for (Mark& mark : marks) mark.watched = watched;
    });
}

void mark_end(std::uintptr_t end, std::uintptr_t limit, Mark beyond) {
    const auto usable = static_cast<std::uint8_t>(end % granule);
    if (usable != 0) fill(end, end + 1, {.usable = usable});
    fill((end + granule - 1) / granule * granule, limit, beyond);
}

}  // namespace kernelab::sim::cudart::shadow
