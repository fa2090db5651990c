// A place among a formula's tokens, and the errors for a token that does not belong there.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/formula/tokens.hpp"

namespace kernelab::search {

/// The text must outlive it. Whatever fails throws BadInput.
class Cursor {
public:
    explicit Cursor(std::string_view text) : text_(text), tokens_(tokens_of(text)) {}

    const Token& next(std::size_t ahead = 0) const;
    bool at_end() const { return next().kind == Token::Kind::end; }

    /// Whether the next token is the comma of 1,5. Only after a token was taken.
    bool at_decimal_comma() const;

    const Token& take();

    /// Takes the next token if it is this sign.
    bool accept(std::string_view sign);

    /// These two come after a whole value.
    void expect(const std::string& sign);
    void expect_end() const;

    std::size_t place() const { return at_; }
    void return_to(std::size_t place) { at_ = place; }

    /// How many tokens it has taken, each as often as it was.
    long taken() const { return taken_; }

    [[noreturn]] void fail(const Token& token, const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const { fail(next(), message); }

private:
    void fail_on_common_slips() const;

    std::string_view text_;
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    long taken_ = 0;
};

}  // namespace kernelab::search
