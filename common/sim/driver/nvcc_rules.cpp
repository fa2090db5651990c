#include "sim/driver/nvcc_rules.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "sim/driver/declarations.hpp"

namespace kernelab::sim {
namespace {

constexpr std::string_view c_library_of_the_host[] = {
    "rand",  "srand", "drand48", "time",   "exit",   "abort",  "fprintf", "sprintf", "puts",
    "scanf", "fopen", "strlen",  "strcmp", "strcpy", "calloc", "realloc", "qsort"};

/// Where the functions of one name run. If some are on each side, a call could mean either.
struct Sides {
    bool host = false;
    bool device = false;
};

class CallChecker {
public:
    CallChecker(const Tokens& tokens, std::vector<Diagnostic>& found) : tokens_(tokens), found_(found) {}

    void run() {
        const std::vector<DeviceFunction> on_device = device_functions(tokens_);
        const std::vector<Declaration> on_host = host_functions(tokens_);
        for (const DeviceFunction& function : on_device)
            declare(function.declaration, {function.is_also_host || function.is_kernel, true});
        for (const Declaration& function : on_host) declare(function, {true, false});
        for (const std::string_view name : c_library_of_the_host) sides_[name].host = true;
        std::map<std::string_view, Sides> callers = sides_;
        forget_doubtful_names();

        std::size_t checked_until = 0;  // a lambda has been checked with the function around it
        for (const DeviceFunction& function : on_device) {
            const Declaration& declaration = function.declaration;
            if (!declaration.has_body(tokens_) || declaration.end < checked_until) continue;
            checked_until = tokens_[declaration.end].partner;
            if (!function.is_also_host) check_body(declaration, &CallChecker::check_on_device);
        }
        for (const Declaration& function : on_host) {
            const bool has_device_part =
                tokens_.holds_any(function.end, tokens_.next(function.end), {"__device__"});
            if (function.has_body(tokens_) && !has_device_part && !callers[name_of(function)].device)
                check_body(function, &CallChecker::check_on_host);
        }
    }

private:
    std::string_view name_of(const Declaration& function) const { return tokens_[function.names[0]].text; }

    void declare(const Declaration& function, Sides sides) {
        const bool is_constant = tokens_.holds_any(function.first, function.end, {"constexpr", "consteval"});
        sides_[name_of(function)].host |= sides.host || is_constant;
        sides_[name_of(function)].device |= sides.device || is_constant;
    }

    bool is_called(std::size_t i) const {
        const bool has_arguments = tokens_.is(i + 1, "<") && !tokens_.is(i + 2, "<");
        return tokens_.is_word(i) &&
               tokens_.is(has_arguments ? tokens_.after_template_arguments(i + 1) : i + 1, "(");
    }

    /// A name that a library's function has too, or a variable or a type.
    void forget_doubtful_names() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (!sides_.contains(token.text)) continue;
            const bool in_c_library = std::ranges::count(c_library_of_the_host, token.text) != 0;
            if (token.from_library ? is_called(i) && !in_c_library : !is_called(i)) sides_.erase(token.text);
        }
    }

    void check_body(const Declaration& function, void (CallChecker::*check)(std::size_t)) {
        const std::size_t end = tokens_[function.end].partner;
        for (std::size_t i = function.end; i < end; ++i) {  // one that is declared here hides the function
            const bool follows_type =
                tokens_.is(i - 1, ">") ||
                (tokens_.is_word(i - 1) && !tokens_.is_any(i - 1, {"return", "else", "do"}));
            if (follows_type) sides_.erase(tokens_[i].text);
        }
        for (std::size_t i = function.end; i < end; ++i) {
            if (tokens_.is_any(i, {"sizeof", "decltype"})) i = tokens_.next(i + 1) - 1;
            if (tokens_.is_word(i) && !tokens_[i].from_library) (this->*check)(i);
        }
    }

    Sides sides_of(std::size_t i) const {
        const auto known = sides_.find(tokens_[i].text);
        return known != sides_.end() ? known->second : Sides{};
    }

    void check_on_device(std::size_t i) {
        const std::string name(tokens_[i].text);
        const bool is_standard = tokens_.is(i - 1, "::") && tokens_.is(i - 2, "std");
        const bool prints_text = tokens_.is(i + 1, "<") && tokens_[i + 3].text.starts_with('"');
        if (tokens_.is_any(i, {"cout", "cerr"}) && (is_standard || prints_text)) {
            add(i, "error", "device code cannot use std::" + name + ". Use printf()");
        } else if (is_standard && tokens_.is_any(i, {"vector", "string", "map"})) {
            add(i, "error",
                "device code cannot use std::" + name +
                    ". Use an array of a fixed size, or a buffer from cudaMalloc()");
        } else if (is_standard && tokens_.is_any(i, {"min", "max"})) {
            add(i, "warning",
                "nvcc takes std::" + name + " in device code only with --expt-relaxed-constexpr. Write " +
                    name + "()");
        } else if (const Sides sides = sides_of(i); sides.host && !sides.device) {
            const bool in_c_library = std::ranges::count(c_library_of_the_host, name) != 0;
            add(i, "error",
                "device code cannot call the host function '" + name + "'. " +
                    (!in_c_library ? "Mark it __device__, or __host__ __device__ if the host calls it too"
                     : name.find("rand") != name.npos ? "Use cuRAND, or upload numbers that the host drew"
                                                      : "Of the C library a GPU has the maths, printf, "
                                                        "assert, malloc, free, memcpy and memset"));
        }
    }

    // Only a warning: under nvcc, a test of __CUDA_ARCH__ may show the host another function.
    void check_on_host(std::size_t i) {
        if (const Sides sides = sides_of(i); sides.device && !sides.host) {
            add(i, "warning",
                "nvcc refuses a call of the device function '" + std::string(tokens_[i].text) +
                    "' from host code. Mark it __host__ __device__");
        }
    }

    void add(std::size_t i, const char* severity, std::string message) {
        found_.push_back(
            {.place = tokens_.place(tokens_[i]), .severity = severity, .message = std::move(message)});
    }

    const Tokens& tokens_;
    std::vector<Diagnostic>& found_;
    std::map<std::string_view, Sides> sides_;
};

void find_initialized_shared(const Tokens& tokens, std::vector<Diagnostic>& found) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens.is(i, "__shared__")) continue;
        for (const std::size_t name : read_declaration(tokens, i).names) {
            std::size_t after = name + 1;
            while (tokens.is(after, "[")) after = tokens.next(after);
            if (!tokens.is(after, "=")) continue;
            found.push_back({.place = tokens.place(tokens[name]),
                             .severity = "error",
                             .message =
                                 "a __shared__ variable cannot have an initializer. Let threads store its "
                                 "first value, and then call __syncthreads()"});
        }
    }
}

}  // namespace

void judge_variable_lengths(std::vector<Diagnostic>& diagnostics, const Tokens& tokens) {
    const auto is_variable_length = [](const Diagnostic& each) { return each.says("[-Wvla]"); };
    if (std::ranges::none_of(diagnostics, is_variable_length)) return;
    const std::vector<DeviceFunction> functions = device_functions(tokens);
    for (Diagnostic& diagnostic : diagnostics) {
        if (!is_variable_length(diagnostic)) continue;
        const DeviceFunction* function = function_at(diagnostic.place, functions, tokens);
        if (function == nullptr || function->is_also_host) continue;
        diagnostic.severity = "error";
        diagnostic.message =
            "an array in device code needs a constant size. Use a constexpr, or dynamic shared memory";
    }
    std::erase_if(diagnostics, is_variable_length);
}

std::vector<Diagnostic> find_what_nvcc_refuses(const Tokens& tokens) {
    constexpr std::size_t most_shown = 20;
    std::vector<Diagnostic> found;
    CallChecker(tokens, found).run();
    find_initialized_shared(tokens, found);
    std::ranges::stable_partition(found, &Diagnostic::is_error);
    found.resize(std::min(found.size(), most_shown));
    std::ranges::for_each(found, show_line_alone);
    return found;
}

}  // namespace kernelab::sim
