// The checked build: a second module of PTX, which shows the mistakes that the optimizer hides in the first.
//
// Its checks are calls that the machine answers (machine/decoder/checked.cpp), and whose names carry the
// source's. They are put in before it is optimized, so those that can never fail cost nothing.

#pragma once

#include <string>

namespace kernelab::sim::frontend {

/// The device pass's IR with checks of locals and of subscripts. Empty if it needs none.
std::string with_checks(const std::string& ir);

}  // namespace kernelab::sim::frontend
