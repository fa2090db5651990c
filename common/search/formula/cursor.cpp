#include "search/formula/cursor.hpp"

#include <algorithm>

#include "search/formula/advice.hpp"

namespace kernelab::search {

const Token& Cursor::next(std::size_t ahead) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

bool Cursor::at_decimal_comma() const {
    const Token& before = tokens_[at_ - 1];
    return before.kind == Token::Kind::number && next().text == "," && next(1).kind == Token::Kind::number &&
           before.end + 1 == next(1).offset;
}

const Token& Cursor::take() {
    ++taken_;
    return tokens_[at_++];
}

bool Cursor::accept(std::string_view sign) {
    if (next().text != sign) return false;
    take();
    return true;
}

void Cursor::expect(const std::string& sign) {
    if (accept(sign)) return;
    fail_on_common_slips();
    fail("'" + sign + "' is missing here.");
}

void Cursor::expect_end() const {
    if (at_end()) return;
    fail_on_common_slips();
    if (next().text == ")") fail("this bracket closes nothing. Remove it, or add a (.");
    fail("'" + next().text + "' cannot stand here.");
}

void Cursor::fail(const Token& token, const std::string& message) const {
    refuse_at(text_, token.offset, message);
}

void Cursor::fail_on_common_slips() const {
    const Token& before = tokens_[at_ - 1];
    const Token& token = next();
    const Token& after = next(1);
    if (at_decimal_comma()) {
        const std::string thousands =
            after.text.size() == 3 ? ", and thousands no comma: " + before.text + after.text : "";
        fail("a decimal needs a point: " + before.text + "." + after.text + thousands + ".");
    }
    if (before.kind == Token::Kind::number && token.kind == Token::Kind::number)
        fail("two numbers stand side by side. Write one number without spaces, or put an operator between.");
    if (token.is_comparison()) fail("a comparison has no value. " + *advice_on_foreign("if"));
    if (const auto advice = advice_on_foreign(token.text))
        fail("'" + token.text + "' has no meaning here. " + *advice);
    if (token.kind == Token::Kind::name || token.kind == Token::Kind::number || token.text == "(")
        fail("an operator is missing. To multiply, write " + before.text + "*" + token.text + ".");
}

}  // namespace kernelab::search
