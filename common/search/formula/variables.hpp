// Which variable a name or a number in a formula stands for.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/formula/cursor.hpp"

namespace kernelab::search {

/// As a number of dimensions: not given. Any variable may then be used, but `n` may not.
constexpr int unknown_dimensions = 0;

/// Gives each variable its place in a point, from 0. Whatever is wrong fails at the token.
class Variables {
public:
    /// With `names`, one for each dimension, there are no other variables. Throws BadInput for a bad one.
    Variables(const Cursor& cursor, int dimensions, const std::vector<std::string>& names);

    /// As tokens spell them.
    const std::vector<std::string>& names() const { return names_; }
    int count(const Token& token) const;

    /// By one of names().
    std::optional<int> named(const std::string& name) const;

    /// x, y or z.
    int lettered(const Token& token);

    /// x1, x[2] and the like. The advice differs inside a sum or a product.
    int numbered(const Token& token, double number, bool in_series);

private:
    int place_of(const Token& token, double number, bool in_series) const;

    const Cursor& cursor_;
    int dimensions_;
    std::vector<std::string> names_;
    bool has_lettered_ = false;
    bool has_numbered_ = false;
};

}  // namespace kernelab::search
