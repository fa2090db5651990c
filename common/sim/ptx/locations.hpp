// Line information. `.loc` names only the innermost line, but Clang's comment beside it has the whole chain:
//
//   .loc 2 66 27    // vectors.h:66:27 @[ add.cu:18:8 ]

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/ptx/module.hpp"

namespace kernelab::sim::ptx {

class Locations {
public:
    void add_file(std::uint64_t number, std::string path);
    /// The index that this location will have. The comment's text must last until resolve().
    std::uint32_t add(std::uint64_t file, std::uint64_t line, std::string_view comment);

    /// For the end of the module, since the files are listed after their use.
    std::vector<Location> resolve() const;

private:
    std::map<std::uint64_t, std::string> files_;
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::string_view>, std::uint32_t> indices_;
};

}  // namespace kernelab::sim::ptx
