#include "web/search_form.hpp"

#include <algorithm>
#include <ranges>

#include "os/shell.hpp"
#include "os/text.hpp"
#include "search/options.hpp"

namespace kernelab::web {
namespace {

/// In the order of the command. The later of two that clash gets the blame.
constexpr std::array option_names = {"function", "formula", "bounds", "dim",       "subject-to", "maximize",
                                     "shift",    "target",  "eps",    "method",    "rule",       "trials",
                                     "start",    "backend", "seed",   "max-evals", "max-seconds"};

std::string option(const std::string& field) { return "--" + field; }

/// An empty field is an option left out. Each line of the constraints is an option of its own.
options::Arguments to_arguments(const Fields& fields) {
    options::Arguments arguments;
    for (const std::string name : option_names) {
        const std::string text = os::decode_text(fields[name]);
        for (const std::string& value : name == "subject-to" ? os::split_lines(text) : std::vector{text}) {
            if (!os::trim(value).empty()) arguments.values[option(name)].emplace_back(os::trim(value));
        }
    }
    return arguments;
}

SearchRequest read_arguments(const options::Arguments& arguments) {
    const search::Request request = search::read_request(arguments);
    return {request.problem, request.settings};
}

/// Empty if all is well.
std::string error_in(const options::Arguments& arguments) {
    try {
        read_arguments(arguments);
        return "";
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

/// The last field without which the error goes away, or else the last without which it is another.
std::string field_to_blame(const options::Arguments& arguments, const std::string& error) {
    const bool has_formula = arguments.has("--formula");
    std::string suspect;
    for (const std::string name : option_names | std::views::drop(2) | std::views::reverse) {
        options::Arguments without = arguments;
        without.values.erase(option(name));
        if (has_formula && name == "bounds")
            without.values["--bounds"] = {"-1:1"};  // a formula must have some
        const std::string other = error_in(without);
        if (other.empty()) return name;
        if (other != error && suspect.empty()) suspect = name;
    }
    return !suspect.empty() ? suspect : has_formula ? "formula" : "function";
}

std::string command_line(const options::Arguments& arguments) {
    std::string command = "./lab search";
    for (const std::string name : option_names) {
        for (const std::string& value : arguments.all(option(name))) {
            command += " " + option(name);
            if (name != "maximize")
                command += (value.starts_with('-') ? "=" : " ") + os::shell_word(value, "-+.,:_");
        }
    }
    return command;
}

std::optional<std::string> try_backend(search::Backend backend) {
    try {
        search::minimize(search::make_problem(search::Function::rastrigin, 2),
                         {.method = search::Method::random, .backend = backend, .max_evaluations = 1});
        return std::nullopt;
    } catch (const std::exception& error) {
        return error.what();
    }
}

}  // namespace

std::array<int, 2> SearchRequest::plane() const {
    std::vector<int> free;
    for (int i = 0; i < problem.dimensions(); ++i) {
        if (problem.bounds[i].width() > 0) free.push_back(i);
    }
    free.resize(2, -1);
    return {free[0], free[1]};
}

SearchRequest read_search_form(const Fields& fields) {
    options::Arguments arguments = to_arguments(fields);
    if (!arguments.has("--function") && !arguments.has("--formula"))
        throw Refusal(400, "Write a formula, such as x^2 + y^2.", "formula");
    if (const std::string error = error_in(arguments); !error.empty())
        throw Refusal(400, error, field_to_blame(arguments, error));

    SearchRequest request = read_arguments(arguments);
    if (const auto obstacle = obstacle_to(request.settings.backend)) throw Refusal(400, *obstacle, "backend");
    arguments.values["--seed"] = {std::to_string(request.settings.seed)};
    request.command = command_line(arguments);
    return request;
}

std::optional<std::string> obstacle_to(search::Backend backend) {
    if (backend != search::Backend::cuda) return std::nullopt;
    static const std::optional<std::string> obstacle = try_backend(backend);
    return obstacle;
}

}  // namespace kernelab::web
