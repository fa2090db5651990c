#include "search/formula/tokens.hpp"

#include <charconv>

#include "kit/format.hpp"
#include "os/text.hpp"
#include "search/bad_input.hpp"
#include "search/formula/advice.hpp"
#include "search/formula/extended.hpp"

namespace kernelab::search {
namespace {

struct Spelling {
    std::string_view typed;
    std::string_view meant;  ///< empty for a space
};

// Longer spellings come first. Those outside ASCII are what a document or a web page holds.
constexpr Spelling spellings[] = {
    {"**", "^"},      {".^", "^"},      {".*", "*"},      {"./", "/"},        {"<=", "<="},
    {">=", ">="},     {"==", "="},      {"=<", "<="},     {"=>", ">="},       {"..", ".."},
    {":", ".."},      {"\u2212", "-"},  {"\u2013", "-"},  {"\u2014", "-"},    {"\u2010", "-"},
    {"\u2011", "-"},  {"\u00d7", "*"},  {"\u00b7", "*"},  {"\u22c5", "*"},    {"\u2217", "*"},
    {"\u2219", "*"},  {"\u00f7", "/"},  {"\u2215", "/"},  {"\u2264", "<="},   {"\u2265", ">="},
    {"\u2a7d", "<="}, {"\u2a7e", ">="}, {"\u03c0", "pi"}, {"\u221a", "sqrt"}, {"\u00a0", ""},
    {"\u2009", ""},   {"\u202f", ""},   {"\u200b", ""},   {"\ufeff", ""},     {" ", ""},
    {"\t", ""},       {"\n", ""},       {"\r", ""}};

constexpr std::string_view library_prefixes[] = {"np.", "numpy.", "math.", "Math.", "std::"};

constexpr std::string_view raised_digits[] = {"\u2070", "\u00b9", "\u00b2", "\u00b3", "\u2074",
                                              "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};
constexpr std::string_view lowered_digits[] = {"\u2080", "\u2081", "\u2082", "\u2083", "\u2084",
                                               "\u2085", "\u2086", "\u2087", "\u2088", "\u2089"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool continues_character(char c) { return (c & 0xc0) == 0x80; }

class Lexer {
public:
    explicit Lexer(std::string_view formula) : formula_(formula) {}

    std::vector<Token> read_all() {
        while (at_ < formula_.size()) {
            start_ = at_;
            if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
                read_number();
            } else if (letter_length() > 0) {
                read_name();
            } else if (!read_raised_exponent()) {
                read_sign();
            }
        }
        start_ = at_;
        add(Token::Kind::end, "");
        return tokens_;
    }

private:
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < formula_.size() ? formula_[at_ + ahead] : 0;
    }
    std::string taken() const { return std::string(formula_.substr(start_, at_ - start_)); }
    void add(Token::Kind kind, const std::string& text) { tokens_.push_back({kind, text, start_, at_}); }

    /// In bytes; 0 if no letter is next. Greek ones count, but for pi and the signs of a sum and a product.
    std::size_t letter_length() const {
        if (is_letter(peek())) return 1;
        const std::string_view two = formula_.substr(at_, 2);
        const bool is_greek = two >= "\u0391" && two <= "\u03c9" && continues_character(peek(1));
        return is_greek && two != "\u03c0" && two != "\u03a3" && two != "\u03a0" ? 2 : 0;
    }

    bool skip(std::string_view text) {
        if (!formula_.substr(at_).starts_with(text)) return false;
        at_ += text.size();
        return true;
    }

    std::string read_digits() {
        std::string digits;
        while (is_digit(peek())) digits += formula_[at_++];
        return digits;
    }

    std::string read_small_digits(const std::string_view (&small)[10]) {
        std::string digits;
        for (int digit = 0; digit < 10; ++digit) {
            if (!skip(small[digit])) continue;
            digits += static_cast<char>('0' + digit);
            digit = -1;
        }
        return digits;
    }

    void add_number(const std::string& text) {
        add(Token::Kind::number, text);
        if (std::from_chars(text.data(), text.data() + text.size(), tokens_.back().number).ec != std::errc())
            refuse_at(formula_, start_, "this number is out of range. Keep from 1e-308 to 1e308.");
        tokens_.back().tail = tail_of(text, tokens_.back().number);
    }

    void read_number() {
        read_digits();
        if (peek() == '.' && peek(1) != '.') ++at_;  // two points make a range, as in 1..n
        read_digits();
        std::string text = taken();

        const std::size_t before_exponent = at_;
        if (skip("e") || skip("E")) {
            const bool negative = skip("-") || skip("\u2212");
            if (!negative) skip("+");
            const std::string exponent = read_digits();
            if (exponent.empty()) at_ = before_exponent;
            if (!exponent.empty()) text += (negative ? "e-" : "e") + exponent;
        }
        add_number(text);
    }

    void read_name() {
        for (const std::string_view prefix : library_prefixes) {
            if (skip(prefix)) return;
        }
        while (const std::size_t length = is_digit(peek()) ? 1 : letter_length()) at_ += length;
        const std::string name = os::to_lower(taken());
        add(Token::Kind::name, name + read_small_digits(lowered_digits));
    }

    bool read_raised_exponent() {
        const bool is_negative = skip("\u207b");
        const std::string digits = read_small_digits(raised_digits);
        if (digits.empty()) {
            at_ = start_;
            return false;
        }
        add(Token::Kind::sign, "^");
        add_number(is_negative ? "-" + digits : digits);
        start_ = at_;
        if (skip("\u207b") || skip("^") || skip("**"))
            refuse_at(formula_, start_,
                      "it is unclear what is raised. Write ^ with the exponent in brackets.");
        return true;
    }

    void read_sign() {
        for (const auto& [typed, meant] : spellings) {
            if (!skip(typed)) continue;
            if (!meant.empty())
                add(is_letter(meant[0]) ? Token::Kind::name : Token::Kind::sign, std::string(meant));
            return;
        }
        const char sign = formula_[at_++];
        if (std::string_view("+-*/^()[],=<>").find(sign) != std::string_view::npos)
            return add(Token::Kind::sign, {sign});

        while (continues_character(peek())) ++at_;
        refuse_at(formula_, start_,
                  "'" + os::printable(taken()) + "' has no meaning here. " +
                      advice_on_foreign(taken()).value_or("The operators are + - * / and ^."));
    }

    std::string_view formula_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view formula) {
    if (formula.size() > max_formula_length) {
        throw BadInput("a formula may have " + kit::format_count(max_formula_length) +
                       " characters. Shorten it with sum(i=1..n, ...).");
    }
    return Lexer(formula).read_all();
}

void refuse_at(std::string_view formula, std::size_t offset, const std::string& message) {
    // Of a long formula, only what is near the place is shown.
    constexpr std::size_t reach = 50;
    std::size_t first = offset > reach ? offset - reach : 0;
    std::size_t last = offset + reach;
    while (first > 0 && continues_character(formula[first])) --first;
    while (last < formula.size() && continues_character(formula[last])) ++last;

    const std::string before =
        (first > 0 ? "..." : "") + os::printable(formula.substr(first, offset - first));
    std::string line =
        before + os::printable(formula.substr(offset, last - offset)) + (last < formula.size() ? "..." : "");
    for (char& c : line) c = c == '\n' || c == '\t' ? ' ' : c;

    std::size_t column = 0;
    for (const char c : before) column += !continues_character(c);
    throw BadInput(message + "\n    " + line + "\n    " + std::string(column, ' ') + "^");
}

}  // namespace kernelab::search
