// A formula's words and signs, each in one spelling, and errors that point at one of them.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kernelab::search {

constexpr int max_formula_length = 20'000;  ///< in bytes

struct Token {
    enum class Kind { number, name, sign, end };

    Kind kind;
    std::string text;    ///< a name in lower case; a sign in ASCII, with ^ for **
    std::size_t offset;  ///< of its first byte
    std::size_t end;
    double number = 0;
    double tail = 0;  ///< what `number` lacks of the decimal that was written

    bool is_comparison() const { return text.starts_with('<') || text.starts_with('>'); }
};

/// The last token is of the kind `end`. Throws BadInput.
std::vector<Token> tokens_of(std::string_view formula);

/// Throws BadInput with the message, and below it the formula with a caret under that byte.
[[noreturn]] void refuse_at(std::string_view formula, std::size_t offset, const std::string& message);

}  // namespace kernelab::search
