// The part of verify.hpp that concerns one stage.

#include <algorithm>
#include <span>

#include "kit/format.hpp"
#include "search/portable/objectives.cuh"
#include "search/portable/philox.cuh"
#include "verify.hpp"

namespace verify {
namespace {

namespace search = kernelab::search;

/// More than the roundings of numbers below 16 can add up to, from a centre and a side to a coordinate.
constexpr double slack = 6e-6;

std::string number(double value) { return kernelab::kit::format_number(value, 7); }

struct Value {
    double exact;
    double error;  ///< the worst case in single precision, so no honest program exceeds it
};

Value value_at(const Problem& problem, const Point& point) {
    const int n = problem.dimensions;
    double y[max_dimensions];
    for (int i = 0; i < max_dimensions; ++i) y[i] = double{point.x[i]} - problem.shift.x[i];
    // Both functions are sums of squares, so their slopes are bounded by the root of their value.
    if (problem.function == Function::rastrigin) {
        const double value = search::Rastrigin<double>{}(y, n);
        return {value, n * 50 * slack * std::sqrt(value) + 1e-6 * (1 + value)};
    }
    const double value = search::Rosenbrock<double>{}(y, n);
    return {value, n * 1000 * slack * std::sqrt(value) + 1e-5 * (1 + value)};
}

Complaint check_point(const Stage& stage, const Trial& winner) {
    const int n = stage.problem.dimensions;
    if (is_drawn_in(stage, winner)) return {};
    const std::string message = "Trial " + std::to_string(winner.index) + " is at " +
                                text_of(point_of(stage, winner.index), n) + ", not " +
                                text_of(winner.point, n) + ". ";
    if (is_near(winner.point, point_of(stage, stage.trials - 1), n)) {
        return message + "That is the last point that was drawn, not the best.";
    }
    for (int index = 0; index < stage.trials; ++index) {
        if (is_near(winner.point, point_of(stage, index), n)) {
            return message + "That is the point of trial " + std::to_string(index) + ", not of the best.";
        }
    }
    Stage first = stage;
    first.number = 0;
    if (is_drawn_in(first, winner))
        return message + "These are stage 0's random numbers: each stage needs its own.";
    if (std::abs(winner.point.x[0]) > 1e3 || is_near(winner.point, stage.box.upper, n)) {
        return message + "curand() gives an integer up to 2^32, and curand_uniform() a number in (0, 1].";
    }
    return message + "Its box is " + text_of(stage.box, n) + ", and its subsequence is stage * 2^32 + index.";
}

}  // namespace

Point point_of(const Stage& stage, int index) {
    using search::u32;
    // cuRAND puts the subsequence in the upper half of the counter.
    const search::FourWords<u32> counter{{0, 0, static_cast<u32>(index), static_cast<u32>(stage.number)}};
    const auto bits = search::philox<search::OneLane<double>>(counter, stage.seed);
    Point point{};
    for (int i = 0; i < max_dimensions; ++i) {
        const double uniform = (bits.word[i] + 0.5) * 0x1p-32;
        point.x[i] = static_cast<float>(std::lerp(stage.box.lower.x[i], stage.box.upper.x[i], uniform));
    }
    return point;
}

bool is_drawn_in(const Stage& stage, const Trial& winner) {
    return is_near(winner.point, point_of(stage, winner.index), stage.problem.dimensions);
}

Complaint check_winner(const Stage& stage, const Trial& winner) {
    if (winner.index < 0 || winner.index >= stage.trials) {
        return "The winner's index, " + std::to_string(winner.index) + ", is not one of the " +
               std::to_string(stage.trials) + " trials. Was the winner written?";
    }
    if (Complaint wrong = check_point(stage, winner)) return wrong;

    const std::string name = "trial " + std::to_string(winner.index);
    const Value claimed = value_at(stage.problem, winner.point);
    if (!(std::abs(winner.value - claimed.exact) <= claimed.error)) {
        return "The value of " + name + " is " + number(claimed.exact) + ", not " + number(winner.value) +
               ".";
    }
    for (int index = stage.trials - 1; index >= 0; --index) {
        const Value rival = value_at(stage.problem, point_of(stage, index));
        if (rival.exact + rival.error < claimed.exact - claimed.error) {
            return "The winner is " + name + ", with " + number(winner.value) + ", but trial " +
                   std::to_string(index) + " is better, with " + number(rival.exact) +
                   ". Was it never tried, or lost in the reduction?";
        }
    }
    return {};
}

bool is_near(const Point& a, const Point& b, int dimensions) {
    return std::equal(a.x, a.x + dimensions, b.x, [](float p, float q) { return std::abs(p - q) <= slack; });
}

std::string text_of(const Point& point, int dimensions) {
    std::string text;
    for (const float x : std::span(point.x, dimensions)) text += (text.empty() ? "(" : ", ") + number(x);
    return text + ")";
}

std::string text_of(const Box& box, int dimensions) {
    return text_of(box.lower, dimensions) + " to " + text_of(box.upper, dimensions);
}

}  // namespace verify
