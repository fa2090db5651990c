// The timed case of `many`.

#pragma once

#include <array>

#include "hypersquare.hpp"

inline constexpr int timed_stages = 32;

/// One search's history. The stopwatch samples by the element, and a search can only be replayed whole.
using TimedHistory = std::array<Trial, timed_stages>;

/// Gives each search a warp, which draws the random bits of all its trials in plan.max_stages stages. Their
/// exclusive or goes to combined[search], in device memory, which keeps the compiler from dropping the work.
void draw_only(const Plan& plan, int searches, unsigned* combined);
