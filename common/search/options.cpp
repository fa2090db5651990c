#include "search/options.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "search/functions.hpp"
#include "search/input.hpp"
#include "search/objective.hpp"

namespace kernelab::search {

using kit::UsageError;
using options::Arguments;

namespace {

const std::vector<Method> all_methods = StudyPlan().methods;
const std::vector<Backend> all_backends = StudyPlan().backends;
const std::vector<Rule> all_rules = {Rule::adaptive, Rule::learning, Rule::fixed};

std::vector<Function> all_functions() {
    std::vector<Function> functions;
    for (const NamedFunction& named : named_functions()) functions.push_back(named.function);
    return functions;
}

template <class Enum>
std::vector<std::string> names_of(const std::vector<Enum>& values) {
    std::vector<std::string> names;
    for (const Enum value : values) names.emplace_back(name_of(value));
    return names;
}

template <class Enum>
std::optional<Enum> choose(const Arguments& arguments, const std::string& option,
                           const std::vector<Enum>& values) {
    const std::vector<std::string> names = names_of(values);
    const std::optional<std::string> name = arguments.choice(option, names);
    return name ? std::optional(values[std::ranges::find(names, *name) - names.begin()]) : std::nullopt;
}

/// Each of those that a repeated option names, once; or `otherwise` if it names none.
template <class Enum>
std::vector<Enum> choose_some(const Arguments& arguments, const std::string& option,
                              const std::vector<Enum>& values, const std::vector<Enum>& otherwise) {
    std::vector<Enum> chosen;
    for (const std::string& typed : arguments.all(option)) {
        const Enum value = choose(Arguments{{{option, {typed}}}}, option, values).value();
        if (std::ranges::count(chosen, value) == 0) chosen.push_back(value);
    }
    return chosen.empty() ? otherwise : chosen;
}

/// Like a bound, it may be written -pi or 1/3.
std::optional<double> number(const Arguments& arguments, const std::string& option) {
    if (!arguments.has(option)) return std::nullopt;
    const std::optional<double> value = parse_number(arguments.text(option));
    return value && std::isfinite(*value) ? value : arguments.real(option);  // which says what is wrong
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
    const Function function = choose(arguments, "--function", all_functions()).value();
    Problem problem = make_problem(function, dimensions, bounds, arguments.count("--shift"));
    problem.constraints = arguments.all("--subject-to");
    if (arguments.has("--maximize") || !problem.constraints.empty())
        problem.target.reset();  // no longer known
    return problem;
}

Problem read_objective(const Arguments& arguments, const Settings& settings) {
    const std::string typed_bounds = arguments.text("--bounds");
    const std::vector<Interval> bounds =
        arguments.has("--bounds") ? parse_bounds(typed_bounds) : std::vector<Interval>();
    std::optional<int> dimensions;
    if (!settings.start.empty()) dimensions = static_cast<int>(settings.start.size());
    if (bounds.size() > 1) dimensions = static_cast<int>(bounds.size());
    if (arguments.has("--dim")) dimensions = small_count(arguments, "--dim", 1, max_dimensions, 0);

    const std::vector<std::string> variables = parse_variables(typed_bounds);
    if (arguments.has("--function")) {
        if (!variables.empty())
            throw UsageError("only a formula's variables have names. Write the bounds as LO:HI.");
        return read_named_problem(arguments, bounds, dimensions.value_or(2));
    }
    if (variables.empty())
        return make_problem(arguments.text("--formula"), bounds, arguments.all("--subject-to"), dimensions);
    if (arguments.has("--dim") && dimensions != std::ssize(bounds))
        throw UsageError("--dim differs from the number of variables that --bounds names. Leave it out.");
    return {.formula = arguments.text("--formula"),
            .bounds = bounds,
            .variables = variables,
            .constraints = arguments.all("--subject-to")};
}

Settings read_settings(const Arguments& arguments) {
    Settings settings;
    settings.method = choose(arguments, "--method", all_methods).value_or(implied_method(arguments));
    settings.backend = choose(arguments, "--backend", all_backends).value_or(settings.backend);
    settings.rule = choose(arguments, "--rule", all_rules)
                        .value_or(arguments.has("--alpha") ? Rule::learning : settings.rule);
    settings.seed = arguments.count("--seed").value_or(std::random_device()());
    settings.threads = small_count(arguments, "--threads", 1, max_threads, settings.threads);
    if (arguments.has("--trials")) settings.trials = small_count(arguments, "--trials", 1, max_trials, 0);
    settings.refine = small_count(arguments, "--refine", 1, max_refined, settings.refine);
    settings.max_evaluations = arguments.count("--max-evals");
    settings.max_stages = arguments.count("--max-stages");
    settings.max_seconds = number(arguments, "--max-seconds");
    settings.alpha = number(arguments, "--alpha");
    settings.side = number(arguments, "--side");
    if (arguments.has("--start")) settings.start = parse_point(arguments.text("--start"));
    const std::string precision = arguments.choice("--precision", choices_of("--precision")).value_or("auto");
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

    Problem problem = read_objective(arguments, settings);
    problem.maximize = arguments.has("--maximize");
    if (arguments.has("--target")) problem.target = number(arguments, "--target");
    // Simple search seldom comes closer than this, and asking for more would rule out single precision.
    if (problem.formula && settings.method == Method::random && !problem.target) problem.eps = 0.01;
    problem.eps = number(arguments, "--eps").value_or(problem.eps);
    return problem;
}

}  // namespace

Request read_request(const Arguments& arguments) {
    const Settings settings = read_settings(arguments);
    Request request{read_problem(arguments, settings), settings};
    const Objective parsed(request.problem);
    validate(settings, request.problem);
    return request;
}

StudyPlan read_study_plan(const Arguments& arguments) {
    StudyPlan plan;
    plan.functions = choose_some(arguments, "--function", all_functions(), plan.functions);
    plan.methods = choose_some(arguments, "--method", all_methods, plan.methods);
    plan.backends = choose_some(arguments, "--backend", all_backends, plan.backends);
    plan.seeds = small_count(arguments, "--seeds", 1, 10'000, plan.seeds);
    plan.max_evaluations = arguments.count("--max-evals", 1).value_or(plan.max_evaluations);

    std::set<int> dimensions;
    for (const std::string& typed : arguments.all("--dim"))
        dimensions.insert(small_count(Arguments{{{"--dim", {typed}}}}, "--dim", 1, max_dimensions, 0));
    if (!dimensions.empty()) plan.dimensions.assign(dimensions.begin(), dimensions.end());
    return plan;
}

std::vector<std::string> choices_of(const std::string& option) {
    if (option == "--function") return names_of(all_functions());
    if (option == "--method") return names_of(all_methods);
    if (option == "--backend") return names_of(all_backends);
    if (option == "--rule") return names_of(all_rules);
    if (option == "--precision") return {"auto", "single", "double"};
    return {};
}

}  // namespace kernelab::search
