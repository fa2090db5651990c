#include "sim/driver/vector_widths.hpp"

#include <algorithm>

namespace kernelab::sim {
namespace {

constexpr unsigned widest_vector = 16;

/// The alignment of `float4`, `uchar2` and their kin, or 1.
unsigned built_in_width(std::string_view name) {
    constexpr std::pair<std::string_view, unsigned> elements[] = {
        {"char", 1}, {"short", 2}, {"int", 4}, {"float", 4}, {"long", 8}, {"longlong", 8}, {"double", 8}};
    if (!name.ends_with('2') && !name.ends_with('4')) return 1;
    const unsigned count = name.back() - '0';
    name.remove_suffix(1);
    if (name.starts_with('u')) name.remove_prefix(1);
    const auto* element = std::ranges::find(elements, name, &std::pair<std::string_view, unsigned>::first);
    return element == std::end(elements) ? 1 : std::min(widest_vector, count * element->second);
}

std::size_t statement_end(const Tokens& tokens, std::size_t index) {
    while (index < tokens.size() && !tokens.is_any(index, {";", "}", ")"})) index = tokens.next(index);
    return std::min(index, tokens.size());
}

}  // namespace

VectorWidths::VectorWidths(const Tokens& tokens) : tokens_(tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].from_library || !tokens.is_word(i)) continue;
        if (tokens.is(i, "typedef")) {
            const std::size_t end = statement_end(tokens, i);
            learn(end - 1, widest(i, end));
        } else if (tokens.is(i, "using") && tokens.is(i + 2, "=")) {
            learn(i + 1, widest(i, statement_end(tokens, i)));
        } else if (tokens.is_any(i, {"struct", "class", "union"})) {
            const std::size_t name = tokens.is(i + 2, "(") ? tokens.next(i + 2) : i + 1;
            if (tokens.is_any(tokens.next(name), {"{", ":", "<"}))
                learn(name, widest(i, statement_end(tokens, i)));
        } else if (tokens.is(i, "__device__")) {
            const Declaration declaration = read_declaration(tokens, i);
            if (declaration.names.empty() || declaration.end == no_token) continue;
            learn(declaration.names[0],
                  widest(declaration.first, tokens.next(declaration.end), 0, declaration.is_function()));
        }
    }
}

unsigned VectorWidths::of_function(const Declaration& function) const {
    return widest(function.first, tokens_.next(function.end), function.end, true);
}

void VectorWidths::learn(std::size_t name, unsigned width) {
    if (tokens_.is_word(name) && width > 1) widths_[tokens_[name].text] = width;
}

unsigned VectorWidths::widest(std::size_t first, std::size_t end, std::size_t skipped,
                              bool only_pointers) const {
    unsigned width = 1;
    for (std::size_t i = first; i < std::min(end, tokens_.size()); ++i) {
        if (!tokens_.is_word(i)) continue;
        if (const auto known = widths_.find(tokens_[i].text); known != widths_.end())
            width = std::max(width, known->second);
        if (i >= skipped && (!only_pointers || tokens_.is_any(i + 1, {"*", "&", "const", ">"}))) {
            width = std::max(width, built_in_width(tokens_[i].text));
        }
        if (tokens_.is_any(i, {"alignas", "aligned"}) && tokens_.is(i + 1, "(")) {
            width = std::max(width, tokens_.is(i + 2, "4") ? 4 : tokens_.is(i + 2, "8") ? 8 : widest_vector);
        }
    }
    return width;
}

}  // namespace kernelab::sim
