#include "sim/machine/kernel.hpp"

#include "sim/report/library_files.hpp"

namespace kernelab::sim::machine {

Place place_of(const ptx::Location& location) {
    for (const ptx::SourceLine& source : location) {
        if (only_wraps_instructions(source.file) && &source != &location.back()) continue;
        if (source.line > 0 && !is_library_file(source.file)) return {source.file, source.line};
    }
    return {};
}

int outermost_line(const Op& op) { return op.location->empty() ? 0 : op.location->back().line; }

}  // namespace kernelab::sim::machine
