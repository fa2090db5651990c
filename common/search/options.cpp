#include "search/options.hpp"

#include <algorithm>
#include <random>

#include "search/text.hpp"

namespace kernelab::search {

using kit::UsageError;
using options::Arguments;

namespace {

template <class Enum>
Enum choose(const Arguments& arguments, const std::string& option, const std::vector<Enum>& values,
            Enum otherwise) {
    std::vector<std::string> names;
    for (const Enum value : values) names.emplace_back(name_of(value));
    const std::optional<std::string> name = arguments.choice(option, names);
    return name ? values[std::ranges::find(names, *name) - names.begin()] : otherwise;
}

int small_count(const Arguments& arguments, const std::string& option, int low, int high, int otherwise) {
    return static_cast<int>(arguments.count(option, low, high).value_or(otherwise));
}

/// An option that the method would ignore is more likely a slip than meant.
void refuse_idle_options(const Arguments& arguments, const Settings& settings) {
    const std::pair<std::string, std::vector<Method>> owners[] = {
        {"--trials", {Method::hypersquare, Method::hypercone, Method::multistart, Method::random}},
        {"--rule", {Method::hypersquare}},
        {"--alpha", {Method::hypersquare, Method::hypercone}},
        {"--side", {Method::hypersquare, Method::hypercone}},
        {"--start", {Method::hypersquare, Method::hypercone, Method::automatic}},
        {"--refine", {Method::multistart}}};
    for (const auto& [option, methods] : owners) {
        if (!arguments.has(option) || std::ranges::count(methods, settings.method) > 0) continue;
        throw UsageError(option + " does not steer --method " + std::string(name_of(settings.method)) +
                         ". Leave it out, or use --method " + std::string(name_of(methods[0])) + ".");
    }
    if (settings.method == Method::hypersquare && settings.alpha && settings.rule != Rule::learning)
        throw UsageError("--alpha belongs to the learning rule. Leave it out, or use --rule learning.");
}

/// With no --method, an option that steers one chooses it.
Method implied_method(const Arguments& arguments) {
    if (arguments.has("--refine")) return Method::multistart;
    const bool steers_box = arguments.has("--rule") || arguments.has("--alpha") || arguments.has("--side") ||
                            arguments.has("--trials");
    return steers_box ? Method::hypersquare : Method::automatic;
}

Problem read_named_problem(const Arguments& arguments, const std::vector<Interval>& bounds, int dimensions) {
    std::vector<Function> functions;
    for (const NamedFunction& named : named_functions()) functions.push_back(named.function);
    const Function function = choose(arguments, "--function", functions, {});

    Problem problem = make_problem(function, dimensions, bounds, arguments.count("--shift"));
    problem.constraints = arguments.all("--subject-to");
    if (arguments.has("--maximize") || !problem.constraints.empty())
        problem.target.reset();  // no longer known
    return problem;
}

}  // namespace

Settings read_settings(const Arguments& arguments) {
    Settings settings;
    settings.method = choose(
        arguments, "--method",
        {Method::automatic, Method::random, Method::multistart, Method::hypersquare, Method::hypercone},
        implied_method(arguments));
    settings.backend =
        choose(arguments, "--backend", {Backend::cpu, Backend::openmp, Backend::cuda}, settings.backend);
    settings.rule = choose(arguments, "--rule", {Rule::fixed, Rule::learning, Rule::adaptive},
                           arguments.has("--alpha") ? Rule::learning : settings.rule);
    settings.seed = arguments.count("--seed").value_or(std::random_device()());
    settings.threads = small_count(arguments, "--threads", 1, max_threads, settings.threads);
    if (arguments.has("--trials")) settings.trials = small_count(arguments, "--trials", 1, max_trials, 0);
    settings.refine = small_count(arguments, "--refine", 1, max_refined, settings.refine);
    settings.max_evaluations = arguments.count("--max-evals");
    settings.max_stages = arguments.count("--max-stages");
    settings.max_seconds = arguments.real("--max-seconds");
    settings.alpha = arguments.real("--alpha");
    settings.side = arguments.real("--side");
    if (arguments.has("--start")) settings.start = parse_point(arguments.text("--start"));
    const std::string precision =
        arguments.choice("--precision", {"auto", "single", "double"}).value_or("auto");
    if (precision != "auto")
        settings.precision = precision == "single" ? Precision::float32 : Precision::float64;
    refuse_idle_options(arguments, settings);
    return settings;
}

Problem read_problem(const Arguments& arguments, const Settings& settings) {
    if (arguments.has("--function") == arguments.has("--formula"))
        throw UsageError("give either --formula TEXT or --function NAME. See `lab search --help`.");
    if (arguments.has("--formula") && arguments.has("--shift"))
        throw UsageError("--shift moves a named function. In a formula, write (x1 - 2) for x1 instead.");

    std::vector<Interval> bounds;
    if (arguments.has("--bounds")) bounds = parse_bounds(arguments.text("--bounds"));
    std::optional<int> dimensions;
    if (!settings.start.empty()) dimensions = static_cast<int>(settings.start.size());
    if (bounds.size() > 1) dimensions = static_cast<int>(bounds.size());
    if (arguments.has("--dim")) dimensions = small_count(arguments, "--dim", 1, max_dimensions, 0);

    Problem problem =
        arguments.has("--formula")
            ? make_problem(arguments.text("--formula"), bounds, arguments.all("--subject-to"), dimensions)
            : read_named_problem(arguments, bounds, dimensions.value_or(2));
    problem.maximize = arguments.has("--maximize");
    if (arguments.has("--target")) problem.target = arguments.real("--target");
    // Simple search seldom comes closer than this, and asking for more would rule out single precision.
    if (problem.formula && settings.method == Method::random && !problem.target) problem.eps = 0.01;
    problem.eps = arguments.real("--eps").value_or(problem.eps);
    return problem;
}

}  // namespace kernelab::search
