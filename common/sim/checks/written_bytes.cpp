#include "sim/checks/written_bytes.hpp"

#include <algorithm>

#include "sim/checks/rubbish.hpp"

namespace kernelab::sim::checks {
namespace {

constexpr LineBytes whole_line = ~LineBytes{0};

/// Calls visit(line, bytes) for each line of a range.
template <class Visit>
void for_each_line(std::size_t position, std::size_t size, const Visit& visit) {
    while (size > 0) {
        const std::size_t part = std::min(size, line_size - position % line_size);
        visit(position / line_size, whole_line >> (line_size - part) << position % line_size);
        position += part;
        size -= part;
    }
}

bool starts_written(const Region& region) {
    if (region.space == Space::shared || region.space == Space::local || starts_as_rubbish(region))
        return false;
    return region.is_variable || (region.space != Space::device && region.space != Space::heap);
}

}  // namespace

WrittenBytes::WrittenBytes(const Region& region)
    : begin_(region.position(region.base)),
      end_(begin_ + region.size),
      line_count_(region.line_count()),
      complete_lines_(starts_written(region) ? line_count_ : 0) {}

void WrittenBytes::make_bits() {
    if (lines_) return;
    lines_ = Zeros<LineBytes>(line_count_);
    const auto mark = [&](std::size_t line, LineBytes bytes) { lines_[line] |= bytes; };
    for_each_line(0, is_complete() ? end_ : begin_, mark);
    for_each_line(end_, line_count_ * line_size - end_, mark);
}

inline void WrittenBytes::change(std::size_t line, LineBytes bytes) {
    complete_lines_ += (bytes == whole_line ? 1 : 0) - (lines_[line] == whole_line ? 1 : 0);
    lines_[line] = bytes;
}

bool WrittenBytes::has_all_of(const Request& request) const {
    if (!lines_) return is_complete();
    const LineBytes* lines = &lines_[request.first_line()];
    return std::ranges::all_of(request.shape.pieces,
                               [&](const Piece& piece) { return (piece.bytes & ~lines[piece.line]) == 0; });
}

std::size_t WrittenBytes::count(std::size_t position, std::size_t size) const {
    if (is_complete() || !lines_) return is_complete() ? size : 0;
    std::size_t total = 0;
    for_each_line(position, size, [&](std::size_t line, LineBytes bytes) {
        bytes &= lines_[line];
        total += std::popcount(static_cast<std::uint64_t>(bytes)) +
                 std::popcount(static_cast<std::uint64_t>(bytes >> 64));
    });
    return total;
}

void WrittenBytes::add(const Request& request) {
    if (is_complete()) return;
    make_bits();
    const std::size_t first = request.first_line();
    for (const Piece& piece : request.shape.pieces)
        change(first + piece.line, lines_[first + piece.line] | piece.bytes);
}

// Eight bytes are judged together, since a single one may equal the rubbish by chance.
void WrittenBytes::add_host_stores(const Region& region, std::size_t position, std::size_t size) {
    if (is_complete() || !starts_as_rubbish(region)) return;
    make_bits();
    for_each_line(position, size, [&](std::size_t line, LineBytes) {
        LineBytes bytes = lines_[line];
        for (std::size_t byte = 0; byte < line_size; ++byte) {
            const std::size_t group = byte / sizeof rubbish * sizeof rubbish;
            if ((bytes >> byte & 1) != 0 || is_rubbish(region, line * line_size + byte, 1)) continue;
            bytes |= LineBytes{0xff} << group;
            byte = group + sizeof rubbish - 1;
        }
        change(line, bytes);
    });
}

void WrittenBytes::add_host_stores(const Request& request) {
    if (!request.region.host_can_touch()) return;
    for (const Piece& piece : request.shape.pieces) {
        const std::size_t line = request.first_line() + piece.line;
        if (!lines_ || (piece.bytes & ~lines_[line]) != 0)
            add_host_stores(request.region, line * line_size, line_size);
    }
}

void WrittenBytes::set(std::size_t position, std::size_t size, bool is_written) {
    if (is_written && size == end_ - begin_) {
        lines_ = {};
        complete_lines_ = line_count_;
    }
    if (is_written && is_complete()) return;
    make_bits();
    for_each_line(position, size, [&](std::size_t line, LineBytes bytes) {
        change(line, is_written ? lines_[line] | bytes : lines_[line] & ~bytes);
    });
}

}  // namespace kernelab::sim::checks
