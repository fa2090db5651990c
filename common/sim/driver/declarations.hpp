// As much of C++'s declarations as the rewriter must understand.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/driver/tokens.hpp"

namespace kernelab::sim {

struct Declaration {
    std::size_t first = 0;
    std::size_t end = no_token;  ///< its `;`, or the `{` of a function's body; `no_token` if it has neither
    std::size_t parameters = no_token;  ///< the `(` of a function's parameters
    std::vector<std::size_t> names;     ///< the variables that it declares, or the function

    bool is_function() const { return parameters != no_token; }
    bool has_body(const Tokens& tokens) const {
        return tokens.is(end, "{") && tokens[end].partner != no_token;
    }
    /// Where one of its specifiers stands, or `no_token`.
    std::size_t find(const Tokens& tokens, std::string_view specifier) const;
};

/// The declaration that a specifier, such as __shared__, belongs to.
Declaration read_declaration(const Tokens& tokens, std::size_t specifier);

/// A kernel, or a function or lambda that is marked __device__.
struct DeviceFunction {
    Declaration declaration;
    std::string_view name;
    bool is_kernel = false;
    bool is_also_host = false;
};
std::vector<DeviceFunction> device_functions(const Tokens& tokens);

/// The outermost one whose body spans this line, or null.
const DeviceFunction* function_at(const Place& place, const std::vector<DeviceFunction>& functions,
                                  const Tokens& tokens);

/// The other functions, outside the libraries. Some variables that look like one are among them.
std::vector<Declaration> host_functions(const Tokens& tokens);

/// A named parameter that is a pointer, an array or a reference.
struct IndirectParameter {
    std::string name;
    bool is_reference;
    bool is_pack;
};
std::vector<IndirectParameter> indirect_parameters(const Tokens& tokens, const Declaration& function);

}  // namespace kernelab::sim
