#include "search/formula/variables.hpp"

#include <algorithm>

#include "kit/format.hpp"
#include "os/text.hpp"
#include "search/bad_input.hpp"
#include "search/formula/advice.hpp"
#include "search/formula/vocabulary.hpp"
#include "search/portable/basics.cuh"

namespace kernelab::search {
namespace {

/// Nothing unless it is one name, and free for a variable.
std::optional<std::string> as_token(const std::string& name) {
    try {
        const std::vector<Token> tokens = tokens_of(name);
        const bool is_name = tokens.size() == 2 && tokens[0].kind == Token::Kind::name;
        return is_name && !is_reserved(tokens[0].text) ? std::optional(tokens[0].text) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

}  // namespace

Variables::Variables(const Cursor& cursor, int dimensions, const std::vector<std::string>& names)
    : cursor_(cursor), dimensions_(dimensions) {
    for (const std::string& name : names) {
        const std::optional<std::string> token = as_token(name);
        if (!token) {
            throw BadInput("'" + os::printable(name) +
                           "' cannot name a variable. Begin with a letter, go on with letters, digits or _, "
                           "and avoid pi and the functions.");
        }
        if (named(*token))
            throw BadInput("two variables are called '" + *token +
                           "', as letter case does not matter. Rename one.");
        names_.push_back(*token);
    }
}

int Variables::count(const Token& token) const {
    if (dimensions_ == unknown_dimensions)
        cursor_.fail(token, "this needs the number of variables. Give --dim.");
    return dimensions_;
}

std::optional<int> Variables::named(const std::string& name) const {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt : std::optional(static_cast<int>(found - names_.begin()));
}

int Variables::lettered(const Token& token) {
    has_lettered_ = true;
    return place_of(token, token.text[0] - 'x' + 1, false);
}

int Variables::numbered(const Token& token, double number, bool in_series) {
    has_numbered_ = true;
    if (names_.empty()) return place_of(token, number, in_series);

    const std::string name = "x" + kit::format_number(number, 15);
    const std::optional<int> place = named(name);
    if (!place) cursor_.fail(token, "there is no " + name + ". " + advice_on_name(name, false, names_));
    return *place;
}

int Variables::place_of(const Token& token, double number, bool in_series) const {
    const auto fail = [&](const std::string& message) { cursor_.fail(token, message); };
    const std::string name = "x" + kit::format_number(number, 15);
    if (has_numbered_ && has_lettered_) fail("write either x, y, z or x1, x2, x3, but not both.");
    if (number < 1) fail("there is no " + name + ": the variables are counted from x1.");
    if (number > max_dimensions)
        fail("there is no " + name + ": the limit is " + std::to_string(max_dimensions) + " variables.");
    if (dimensions_ != unknown_dimensions && number > dimensions_) {
        fail("this is " + name + ", but the variables end at x" + std::to_string(dimensions_) +
             (in_series ? ". End the index sooner, as in i=1..n-1." : ". See --dim and --bounds."));
    }
    return static_cast<int>(number) - 1;
}

}  // namespace kernelab::search
