#include "sim/driver/tidying.hpp"

#include <map>

#include "sim/driver/declarations.hpp"
#include "sim/driver/toolchain.hpp"

namespace kernelab::sim {
namespace {

bool lies_in_library(const Place& place) {
    return place.file.starts_with(toolchain().headers.string()) ||
           place.file.find("/include/c++/") != std::string::npos;
}

/// Most are the candidates of an overloaded function, each followed by indented notes on why it does not fit.
void drop_library_notes(std::vector<Diagnostic>& diagnostics) {
    std::vector<Diagnostic> kept;
    bool dropping = false;
    for (Diagnostic& diagnostic : diagnostics) {
        const bool goes_on = dropping && diagnostic.message.starts_with(' ');
        dropping = diagnostic.severity == "note" && (goes_on || lies_in_library(diagnostic.place));
        if (!dropping) kept.push_back(std::move(diagnostic));
    }
    diagnostics = std::move(kept);
}

/// A kernel's body was compiled as a lambda, which is inlined into the simulator's own functions.
void name_kernels(std::vector<Diagnostic>& diagnostics, const Tokens& tokens) {
    const std::vector<DeviceFunction> functions = device_functions(tokens);
    for (Diagnostic& diagnostic : diagnostics) {
        const DeviceFunction* function = function_at(diagnostic.place, functions, tokens);
        const bool in_kernel = function != nullptr && function->is_kernel;
        const auto is_ours = [&](const std::string& line) {
            return line.find("kernelab_sim::") != line.npos ||
                   (in_kernel && line.find("lambda") != line.npos);
        };
        if (std::erase_if(diagnostic.context, is_ours) != 0 && in_kernel)
            diagnostic.context.push_back(diagnostic.place.file + ": In kernel '" +
                                         std::string(function->name) + "':");
    }
}

void drop_moved_columns(std::vector<Diagnostic>& diagnostics, std::string_view compiled) {
    std::multimap<int, std::pair<Diagnostic*, std::string>> by_line;  // each with its source
    for (Diagnostic& diagnostic : diagnostics)
        by_line.insert({diagnostic.place.line, {&diagnostic, source_line(diagnostic.place)}});
    const Tokens tokens(compiled);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        for (auto [entry, end] = by_line.equal_range(token.line); entry != end; ++entry) {
            const auto& [diagnostic, source] = entry->second;
            if (diagnostic->column == 0 || tokens.place(token) != diagnostic->place) continue;
            const auto offset = static_cast<std::size_t>(token.text.data() - compiled.data());
            const std::size_t column = offset - (compiled.rfind('\n', offset) + 1);
            if (source.find(token.text, column) != column) show_line_alone(*diagnostic);
        }
    }
}

}  // namespace

void tidy(std::vector<Diagnostic>& diagnostics, const Tokens& tokens, std::string_view compiled) {
    if (diagnostics.empty()) return;
    drop_library_notes(diagnostics);
    name_kernels(diagnostics, tokens);
    drop_moved_columns(diagnostics, compiled);
}

}  // namespace kernelab::sim
