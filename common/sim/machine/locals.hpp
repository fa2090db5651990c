// The locals that a checked build watches.
//
// They lie on the stack like any others, but a pointer to one does not say where. It holds the thread, the
// variable and an offset, so an index that runs off a variable never reaches its neighbour.

#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/machine/memory.hpp"
#include "sim/machine/op.hpp"

namespace kernelab::sim::machine {

struct Local {
    wording::Label label;
    std::size_t stack_offset = 0;
    std::size_t size = 0;
    /// By a warp's number, the lanes that have returned from its function.
    std::vector<Lanes> ended;
};

/// What such a pointer holds.
struct LocalPointer {
    const Local* local = nullptr;
    unsigned thread = 0;  ///< in its block
    std::int64_t offset = 0;

    bool is_of(const Warp& warp, unsigned lane) const;
    bool has_ended(const Warp& warp, unsigned lane) const;
    /// Where these bytes are, if the lane may touch them.
    std::optional<Address> resolve(const Warp& warp, unsigned lane, std::size_t size) const;
};

/// Those of one launch.
class Locals {
public:
    /// The op's sources are the variable's place on the stack and its size, and its result is the pointer.
    void declare(Warp& warp, const Op& op);
    /// The op's source is such a pointer.
    void end(const Warp& warp, const Op& op);
    /// Nothing for any other address.
    std::optional<LocalPointer> find(Address address) const {
        return locals_.empty() ? std::nullopt : take_apart(address);
    }

private:
    std::optional<LocalPointer> take_apart(Address address) const;

    std::vector<Local> locals_;
    /// Recursion puts one declaration at several offsets.
    std::map<std::pair<Site, std::size_t>, std::size_t> numbers_;
};

}  // namespace kernelab::sim::machine
