#include "sim/driver/declarations.hpp"

#include <algorithm>

namespace kernelab::sim {
namespace {

/// A word whose parentheses hold no parameters.
bool takes_operand(const Tokens& tokens, std::size_t index) {
    return tokens.is_any(index, {"__attribute__", "alignas", "decltype", "__typeof__", "typeof", "noexcept",
                                 "throw", "requires", "__launch_bounds__", "explicit"});
}

bool is_qualifier(const Tokens& tokens, std::size_t index) {
    return tokens.is_any(index, {"const", "volatile", "__restrict__", "__restrict", "__grid_constant__",
                                 "__device__", "__shared__", "__constant__", "__managed__"});
}

std::size_t find_start(const Tokens& tokens, std::size_t index) {
    while (index > 0 && !tokens.is_any(index - 1, {";", "{", "}", ":", "(", "["})) {
        const std::size_t partner = tokens[index - 1].partner;
        index = partner < index ? partner : index - 1;
    }
    return index;
}

/// The `{` of a function's body, or the `;` where it has none.
std::size_t find_function_end(const Tokens& tokens, std::size_t parameters) {
    bool in_initializers = false;
    for (std::size_t i = parameters; i < tokens.size() && !tokens.is_any(i, {"}", ")", "]"});
         i = tokens.next(i)) {
        in_initializers |= tokens.is(i, ":");
        const bool initializes_member = in_initializers && (tokens.is_word(i - 1) || tokens.is(i - 1, ">"));
        if (tokens.is(i, ";") || (tokens.is(i, "{") && !initializes_member)) return i;
    }
    return no_token;
}

/// The last word within the parentheses of `(*name)`.
std::size_t name_in_parentheses(const Tokens& tokens, std::size_t open) {
    std::size_t name = no_token;
    for (std::size_t i = open + 1; i < tokens[open].partner && i < tokens.size(); i = tokens.next(i)) {
        if (tokens.is_word(i) && !is_qualifier(tokens, i)) name = i;
    }
    return name;
}

/// Past an initializer, or a default argument, to the `,` or the end that follows it.
std::size_t skip_value(const Tokens& tokens, std::size_t index) {
    while (index < tokens.size() && !tokens.is_any(index, {",", ";", ")", "}"})) {
        const std::size_t after = tokens.is(index, "<") ? tokens.after_template_arguments(index) : no_token;
        index = tokens.is_any(after, {"(", "{", "::"}) ? after : tokens.next(index);
    }
    return index;
}

}  // namespace

std::size_t Declaration::find(const Tokens& tokens, std::string_view specifier) const {
    const std::size_t last = is_function() ? parameters : names.empty() ? first : names.front();
    for (std::size_t i = first; i < last; i = tokens.next(i)) {
        if (tokens.is(i, specifier)) return i;
    }
    return no_token;
}

Declaration read_declaration(const Tokens& tokens, std::size_t specifier) {
    Declaration declaration{.first = find_start(tokens, specifier)};
    const auto as_function = [&](std::size_t name, std::size_t parameters) {
        declaration.names.assign(1, name);
        declaration.parameters = parameters;
        declaration.end = find_function_end(tokens, parameters);
        return declaration;
    };
    const bool is_lambda = tokens.is(specifier - 1, "]") && !tokens.is(specifier - 2, "]");
    if (is_lambda) return as_function(specifier, specifier);

    std::size_t name = no_token;
    bool name_is_final = false;
    for (std::size_t i = specifier + 1; i < tokens.size() && !tokens.is_any(i, {"}", ")", "]"});) {
        if (tokens.is_any(i, {",", ";"})) {
            if (name != no_token) declaration.names.push_back(name);
            if (tokens.is(i, ";")) {
                declaration.end = i;
                break;
            }
            name = no_token;
            name_is_final = false;
        } else if (tokens.is(i, "operator")) {
            return as_function(i, i);
        } else if (tokens.is(i, "=")) {
            i = skip_value(tokens, i + 1);
            continue;
        } else if (tokens.is(i, "<")) {
            i = tokens.after_template_arguments(i);
            continue;
        } else if (takes_operand(tokens, i) && tokens.is(i + 1, "(")) {
            ++i;
        } else if (tokens.is(i, "(") && tokens.is_any(i + 1, {"*", "&"})) {
            name = name_in_parentheses(tokens, i);
            name_is_final = true;
        } else if (tokens.is(i, "(") && !name_is_final && tokens[i + 1].kind != TokenKind::literal) {
            return as_function(name, i);
        } else if (tokens.is_word(i) && !is_qualifier(tokens, i) && !name_is_final) {
            name = i;
        }
        i = tokens.next(i);
    }
    return declaration;
}

std::vector<DeviceFunction> device_functions(const Tokens& tokens) {
    std::vector<DeviceFunction> functions;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens.is(i, "__global__") && !tokens.is(i, "__device__")) continue;
        const Declaration declaration = read_declaration(tokens, i);
        if (!declaration.is_function() || declaration.end == no_token) continue;
        functions.push_back({declaration, tokens[declaration.names[0]].text, tokens.is(i, "__global__"),
                             tokens.holds_any(declaration.first, declaration.end, {"__host__"})});
    }
    return functions;
}

const DeviceFunction* function_at(const Place& place, const std::vector<DeviceFunction>& functions,
                                  const Tokens& tokens) {
    const auto found = std::ranges::find_if(functions, [&](const DeviceFunction& function) {
        const Token& open = tokens[function.declaration.end];
        return function.declaration.has_body(tokens) && open.line <= place.line &&
               place.line <= tokens[open.partner].line && tokens.place(open).file == place.file;
    });
    return found != functions.end() ? &*found : nullptr;
}

// It goes into namespaces and classes, and over the bodies of functions.
std::vector<Declaration> host_functions(const Tokens& tokens) {
    std::vector<Declaration> functions;
    for (std::size_t i = 0, first = 0; i < tokens.size();) {
        const bool opens_parameters = tokens.is(i, "(") && !takes_operand(tokens, i - 1);
        const std::size_t end = opens_parameters ? find_function_end(tokens, i) : no_token;
        if (end != no_token) {
            if (!tokens[i].from_library && !tokens.holds_any(first, end, {"__device__", "__global__"}))
                functions.push_back({first, end, i, {i - 1}});
            i = first = tokens.next(end);
        } else if (tokens.is_any(i, {";", "{", "}"})) {
            first = ++i;
        } else {
            i = tokens.next(i);
        }
    }
    return functions;
}

std::vector<IndirectParameter> indirect_parameters(const Tokens& tokens, const Declaration& function) {
    std::vector<IndirectParameter> parameters;
    const std::size_t close = tokens[function.parameters].partner;
    if (close == no_token) return parameters;

    std::size_t name = no_token;
    bool is_pointer = false;
    bool is_reference = false;
    for (std::size_t i = function.parameters + 1; i <= close;) {
        if (i == close || tokens.is(i, ",")) {
            if ((is_pointer || is_reference) && name != no_token) {
                parameters.push_back(
                    {std::string(tokens[name].text), is_reference, tokens.is(name - 1, ".")});
            }
            name = no_token;
            is_pointer = is_reference = false;
        } else if (tokens.is(i, "<")) {
            i = tokens.after_template_arguments(i);
            continue;
        } else if (tokens.is(i, "=")) {
            i = std::max(i + 1, skip_value(tokens, i));
            continue;
        } else if (takes_operand(tokens, i)) {
            i = std::min(i + 1, close - 1);
        } else if (tokens.is(i, "(") && tokens.is_any(i + 1, {"*", "&"})) {
            name = name_in_parentheses(tokens, i);
            (tokens.is(i + 1, "&") ? is_reference : is_pointer) = true;
        } else if (tokens.is_any(i, {"*", "&"})) {
            name = no_token;
            (tokens.is(i, "&") ? is_reference : is_pointer) = true;
        } else if (tokens.is(i, "[")) {
            // The name of an array follows a type, where the last word of an unnamed one does not.
            const bool follows_type =
                tokens.is(name - 1, ">") || (tokens.is_word(name - 1) && !is_qualifier(tokens, name - 1));
            is_pointer |= follows_type && !tokens.is_any(name, {"int", "long", "short", "char", "double"});
        } else if (tokens.is_word(i) && !is_qualifier(tokens, i)) {
            name = i;
        }
        i = tokens.next(i);
    }
    return parameters;
}

}  // namespace kernelab::sim
