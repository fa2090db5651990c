// Given: the last table of the lab's program.

#pragma once

#include "kit/bench.hpp"

/// Times sum_rows() beside a thread for each row, on many short rows and a few long ones.
void measure_child_launches(kernelab::kit::Bench& bench);
