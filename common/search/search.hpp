// Global minimization by random search. docs/search.md describes the methods.
//
//     const Result result = minimize(make_problem(Function::rastrigin, 4), {.seed = 7});

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "search/problem.hpp"

namespace kernelab::search {

enum class Method { automatic, random, multistart, hypersquare, hypercone };
enum class Backend { cpu, openmp, cuda };

constexpr int max_trials = 100'000;
constexpr int max_threads = 1024;
constexpr int max_refined = 1000;

struct Settings {
    Method method = Method::automatic;
    Backend backend = Backend::openmp;
    std::uint64_t seed = 0;
    int threads = 0;            ///< for Backend::openmp; 0 leaves it to OpenMP
    std::optional<int> trials;  ///< in a stage; for multistart, descents

    // With none of these limits, a default budget applies.
    std::optional<std::uint64_t> max_evaluations;
    std::optional<std::uint64_t> max_stages;
    std::optional<double> max_seconds;

    Rule rule = Rule::adaptive;   ///< of the hypersquare
    std::optional<double> alpha;  ///< divides the side under Rule::learning, or the hypercone's step
    std::vector<double> start;    ///< where to begin; not for simple search or multistart
    std::optional<double> side;   ///< of the first box, or the hypercone's first step
    int refine = 8;               ///< how many of a stage's descents multistart refines

    /// In which simple search and the hypersquare compare trials. With none, single only where it is safe.
    std::optional<Precision> precision;

    int stage_trials() const { return trials.value_or(method == Method::hypercone ? 32 : 1500); }
    double alpha_or_default() const { return alpha.value_or(method == Method::hypercone ? 2 : 1.1); }
};

enum class Stop { target, max_evaluations, max_stages, max_seconds, collapsed, interrupted };

struct Minimum {
    std::vector<double> point;
    double value;
};

struct Result {
    std::vector<double> best_point;  ///< feasible and within the bounds; empty if none had a finite value
    double best_value = KERNELAB_INFINITY;  ///< evaluate() at that point
    std::vector<Minimum> minima;            ///< the distinct ones that multistart found, the best first
    std::uint64_t evaluations = 0;
    std::uint64_t skipped = 0;  ///< values that were NaN, infinite or only rounding error; whole at the end
    std::uint64_t stages = 0;
    double seconds = 0;
    double setup_seconds = 0;  ///< before those: parsing, starting CUDA and compiling the kernel
    Stop stop = Stop::interrupted;
    Precision precision = Precision::float64;  ///< in which the last trials were compared
};

/// Is shown the best so far after each improvement, and ten or more times a second. It returns false to
/// stop the search.
using Observer = std::function<bool(const Result&)>;

/// Maximizes if the problem says so. Throws BadInput, also for a back end that this build or this machine
/// lacks.
Result minimize(const Problem& problem, const Settings& settings = {}, const Observer& observer = {});

/// Whether the search did what was asked: it has a point, and has reached the target if there is one.
bool succeeded(const Problem& problem, const Result& result);

/// Throws BadInput unless the settings are in range and fit the problem.
void validate(const Settings& settings, const Problem& problem);

/// Names as the command line and its JSON spell them.
std::string_view name_of(Method method);
std::string_view name_of(Backend backend);
std::string_view name_of(Rule rule);
std::string_view name_of(Precision precision);
std::string_view name_of(Stop stop);

}  // namespace kernelab::search
