// Verifies a search from its own history. Two honest searches part ways at the first near tie, so there is
// no one right answer to compare with. But given the winners so far, the next box is certain, and given
// the box, so is the next winner, up to rounding.

#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "hypersquare.hpp"
#include "kit/validate.hpp"

namespace verify {

using Complaint = kernelab::kit::Problem;

/// One stage, as the check knows it to be.
struct Stage {
    Problem problem;
    Box box;
    std::uint64_t seed;
    int number;
    int trials;
};

Point point_of(const Stage& stage, int index);

/// Whether the winner's point is that of its index, which also shows that it was drawn in this box.
bool is_drawn_in(const Stage& stage, const Trial& winner);

/// Draws every trial of the stage again.
Complaint check_winner(const Stage& stage, const Trial& winner);

struct Rule {
    bool adaptive = false;
    double alpha = 1;  ///< if not adaptive; 1 is the fixed side
};

inline constexpr Rule adaptive_rule{.adaptive = true};

/// The box that each stage of the history should have had.
std::vector<Box> boxes_by_rule(const Problem& problem, const Plan& plan, Rule rule,
                               std::span<const Trial> history);

/// If a known slip would have led to a box at `stage` that `fits`, a sentence that names it; else "".
std::string name_slip(const Problem& problem, const Plan& plan, Rule rule, std::span<const Trial> history,
                      int stage, const std::function<bool(const Box&)>& fits);

/// The search must end at the right stage, and report the best of its history.
Complaint check_outcome(const Problem& problem, const Plan& plan, std::span<const Trial> history,
                        const Outcome& outcome);

bool is_near(const Point& a, const Point& b, int dimensions);
std::string text_of(const Point& point, int dimensions);
std::string text_of(const Box& box, int dimensions);

}  // namespace verify
