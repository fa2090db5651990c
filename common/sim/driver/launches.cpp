// kernel<<<grid, block>>>(arguments)

#include "sim/driver/rewriter.hpp"

namespace kernelab::sim {
namespace {

bool is_triple(const Tokens& tokens, std::size_t index, std::string_view bracket) {
    return tokens.is(index, bracket) && tokens.is(index + 1, bracket) && tokens.is(index + 2, bracket);
}

/// The `<` that opens the template arguments which end at this `>`.
std::size_t opening_angle(const Tokens& tokens, std::size_t close) {
    int depth = 0;
    for (std::size_t i = close; i < tokens.size() && !tokens.is_any(i, {";", "{", "}", "(", "["}); --i) {
        if (tokens[i].partner < i) i = tokens[i].partner;
        if (tokens.is(i, ">")) ++depth;
        if (tokens.is(i, "<") && tokens.is_word(i - 1) && !tokens.is(i + 1, "<") && --depth == 0) return i;
    }
    return no_token;
}

bool is_name(const Tokens& tokens, std::size_t index) {
    return tokens.is_word(index) && !tokens.is_any(index, {"if", "else", "for", "while", "do", "switch",
                                                           "return", "constexpr", "case"});
}

/// The first token of the expression that names the kernel: `a::b<T>`, `(*pointer)`, `table[i].kernel`.
std::size_t kernel_start(const Tokens& tokens, std::size_t end) {
    std::size_t start = no_token;
    for (std::size_t i = end - 1; i < tokens.size();) {
        if (tokens.is(i, ">")) {
            i = opening_angle(tokens, i);
            if (i == no_token) break;
            --i;
        } else if (tokens.is_any(i, {")", "]"}) && tokens[i].partner < i) {
            const std::size_t open = tokens[i].partner;
            if (tokens.is_word(open - 1) && !is_name(tokens, open - 1) && start != no_token &&
                !tokens.is_any(open - 1, {"else", "do", "return"}))
                break;
            start = open;
            i = open - 1;
        } else if (is_name(tokens, i)) {
            start = tokens.is(i - 1, "template") ? i - 1 : i;
            if (!tokens.is_any(start - 1, {"::", ".", "->"})) break;
            i = --start - 1;
        } else {
            break;
        }
    }
    return start;
}

/// The `>>>` that ends a configuration: after a comma, and before the arguments.
std::size_t configuration_end(const Tokens& tokens, std::size_t first) {
    bool has_comma = false;
    for (std::size_t i = first; i < tokens.size() && !tokens.is_any(i, {";", "}", ")", "]"});
         i = tokens.next(i)) {
        has_comma |= tokens.is(i, ",");
        if (has_comma && is_triple(tokens, i, ">") && tokens.is(i + 3, "(") &&
            tokens[i + 3].partner != no_token)
            return i;
    }
    return no_token;
}

/// cudaLaunchKernel((void*)kernel, ...) loses its cast, since the arguments' types come from the kernel's.
void keep_kernel_type(Tokens& tokens, std::size_t cast) {
    const std::size_t type = tokens.is(cast + 1, "const") ? cast + 2 : cast + 1;
    if (tokens.is(cast, "(") && tokens.is(type, "void") && tokens.is(type + 1, "*") &&
        tokens.is(type + 2, ")"))
        tokens.erase(cast, type + 3);
}

}  // namespace

void rewrite_launches(Tokens& tokens) {
    for (std::size_t open = 1; open < tokens.size(); ++open) {
        if (tokens.is(open - 1, "cudaLaunchKernel")) keep_kernel_type(tokens, open + 1);
        if (!is_triple(tokens, open, "<") || tokens.is(open - 1, "operator")) continue;
        const std::size_t start = kernel_start(tokens, open);
        const std::size_t close = configuration_end(tokens, open + 3);
        if (start == no_token || close == no_token) continue;

        const Place place = tokens.place(tokens[start]);
        const std::string kernel = tokens.spelling(start, open);
        tokens.erase(start, open + 3);
        tokens.prepend(start, "(::kernelab_sim::Configuration(" + string_literal(place.file) + ", " +
                                  std::to_string(place.line) + ",");
        tokens.erase(close, close + 3);
        tokens.append(close + 2, "), " + kernel);
        tokens.append(tokens[close + 3].partner, ")");
        open += 2;
    }
}

}  // namespace kernelab::sim
