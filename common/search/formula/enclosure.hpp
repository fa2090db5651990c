// How wrong double precision can be about a formula, at one point.

#pragma once

#include "search/formula/program.hpp"
#include "search/portable/enclosure.cuh"

namespace kernelab::search {

/// Its value is that of value_at().
Enclosure enclosure_at(Program program, const double* x);

}  // namespace kernelab::search
