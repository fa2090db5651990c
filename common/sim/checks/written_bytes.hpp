// Which bytes of a region have been given a value: a bit for each, and none at all once all have.

#pragma once

#include <cstddef>

#include "sim/checks/naming.hpp"

namespace kernelab::sim::checks {

/// Bytes are named by their position(), which counts from the start of the region's first line.
class WrittenBytes {
public:
    explicit WrittenBytes(const Region& region);

    bool is_complete() const { return complete_lines_ == line_count_; }
    bool has_all_of(const Request& request) const;
    std::size_t count(std::size_t position, std::size_t size) const;

    void add(const Request& request);
    /// Takes in what the host has stored in and around these bytes, if it shares them: see rubbish.hpp.
    void add_host_stores(const Region& region, std::size_t position, std::size_t size);
    void add_host_stores(const Request& request);
    void set(std::size_t position, std::size_t size, bool is_written);
    void clear() { set(begin_, end_ - begin_, false); }

private:
    void make_bits();
    void change(std::size_t line, LineBytes bytes);

    std::size_t begin_;
    std::size_t end_;
    std::size_t line_count_;
    std::size_t complete_lines_ = 0;
    /// Absent while all bytes are alike. Those beside the region count as written.
    Zeros<LineBytes> lines_;
};

}  // namespace kernelab::sim::checks
