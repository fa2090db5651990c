#include "sim/frontend/hints.hpp"

namespace kernelab::sim::frontend {

std::string_view hint_for(const Diagnostic&, bool) { return {}; }

}  // namespace kernelab::sim::frontend
