// Recursive descent. A sum or a product is written out by reading its body again for each index.

#include "search/formula/parser.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <optional>

#include "kit/format.hpp"
#include "search/bad_input.hpp"
#include "search/formula/advice.hpp"
#include "search/formula/vocabulary.hpp"

namespace kernelab::search {
namespace {

// What the nearest doubles lack of the two constants.
constexpr double pi_tail = 1.2246467991473532e-16;
constexpr double e_tail = 1.4456468917292502e-16;

class Parser {
public:
    Parser(std::string_view text, int dimensions, const std::vector<std::string>& names)
        : cursor_(text), variables_(cursor_, dimensions, names) {
        if (cursor_.at_end()) throw BadInput("the formula is empty. Write one such as x1^2 + sin(x2).");
        if (next_is("=")) {
            cursor_.fail(
                "leave out the equals sign. Unlike in a spreadsheet, log is natural here, and -x^2 is "
                "-(x^2).");
        }
    }

    Code formula() {
        Code code = expression();
        if (cursor_.next().is_comparison())
            cursor_.fail("the objective cannot compare. Put an inequality in --subject-to.");
        if (next_is("=")) cursor_.fail("write only what is to the right of the equals sign.");
        cursor_.expect_end();
        return code;
    }

    Code inequality() {
        Code left = expression();
        Code violation;
        while (cursor_.next().is_comparison()) {
            const std::string sign = cursor_.take().text;
            const Code right = expression();
            Code gap = sign[0] == '<' ? join(Op::subtract, left, right) : join(Op::subtract, right, left);
            if (sign.size() == 1) gap = unary_code({Op::plus, 0, DBL_MIN}, gap);  // so that equality fails
            gap = unary_code({Op::excess}, gap);
            violation = violation.empty() ? gap : join(Op::add, std::move(violation), gap);
            left = right;
        }
        if (next_is("=")) {
            cursor_.fail(
                "no random point meets an equation. Solve it for one variable, or allow a margin, "
                "as in abs(x1 + x2 - 1) <= 1e-6.");
        }
        if (next_is(",") && (!cursor_.at_decimal_comma() || cursor_.next(2).is_comparison()))
            cursor_.fail("give each inequality its own --subject-to.");
        cursor_.expect_end();
        if (violation.empty()) cursor_.fail("a constraint needs <= or >=, as in x1^2 + x2^2 <= 1.");
        return violation;
    }

private:
    /// Of a sum or a product that is being read.
    struct Index {
        std::string name;
        double value;
        double last;
        bool is_implied = false;  ///< the sum names no range

        bool is_past_last() const { return !(value <= last); }
    };

    bool next_is(std::string_view text) const { return cursor_.next().text == text; }

    [[noreturn]] void fail_as_too_large() const {
        cursor_.fail("written out, the formula is too large. The limit is " +
                     kit::format_count(max_operations) + " operations.");
    }

    Code join(Op op, Code left, Code right) const {
        // Constants are folded away, so a long sum of them shows only in the tokens that were read.
        if (left.size() + right.size() >= max_operations || cursor_.taken() > 10L * max_operations)
            fail_as_too_large();
        return binary_code(op, std::move(left), std::move(right));
    }

    Code expression() {
        Code code = term();
        while (next_is("+") || next_is("-")) {
            const Op op = cursor_.take().text == "+" ? Op::add : Op::subtract;
            code = join(op, std::move(code), term());
        }
        return code;
    }

    Code term() {
        Code code = factor();
        while (next_is("*") || next_is("/")) {
            const Op op = cursor_.take().text == "*" ? Op::multiply : Op::divide;
            code = join(op, std::move(code), factor());
        }
        return code;
    }

    /// All recursion passes through here. -x^2 is -(x^2), and 2^3^2 is 2^(3^2).
    Code factor() {
        if (nesting_++ > max_nesting)
            cursor_.fail("the formula is nested more than " + std::to_string(max_nesting) + " deep.");
        Code code;
        if (cursor_.accept("-")) {
            code = unary_code({Op::times, 0, -1}, factor());
        } else if (cursor_.accept("+")) {
            code = factor();
        } else {
            code = primary();
            if (cursor_.accept("^")) code = join(Op::power, std::move(code), factor());
        }
        --nesting_;
        return code;
    }

    Code primary() {
        if (cursor_.next().kind == Token::Kind::number) {
            const Token& token = cursor_.take();
            return number_code(token.number, token.tail);
        }
        if (cursor_.next().kind == Token::Kind::name) return named(cursor_.take());
        if (next_is("[")) cursor_.fail("square brackets are for x[i]. Group with round ones.");
        if (!cursor_.accept("(")) cursor_.fail("a number, a variable or a bracket is missing here.");
        Code code = expression();
        cursor_.expect(")");
        return code;
    }

    Code named(const Token& token) {
        const std::string& name = token.text;
        if (const auto index = index_named(name)) return number_code(*index);
        if (const auto place = variables_.named(name)) return {{Op::variable, *place}};
        if (name == "pi") {
            if (next_is("(") && cursor_.next(1).text == ")") cursor_.return_to(cursor_.place() + 2);  // PI()
            return number_code(std::numbers::pi, pi_tail);
        }
        if (name == "e") return number_code(std::numbers::e, e_tail);
        if (name == "n") return number_code(variables_.count(token));
        if (name == "sum" || name == "prod") return series(token);
        if (const auto function = function_named(name)) return call(token, *function);
        return variable(token);
    }

    Code variable(const Token& token) {
        const std::string& name = token.text;
        if (name == "x" && (next_is("[") || next_is("("))) return numbered(token, subscript());
        if (is_numbered(name)) return numbered(token, std::strtod(subscript_of(name).c_str(), nullptr));
        if (const auto index = index_named(subscript_of(name))) return numbered(token, *index);
        if (name == "x" && !indices_.empty() && indices_.back().is_implied)
            cursor_.fail(token, "write x[i] for the variable with that index.");
        if (is_lettered(name) && variables_.names().empty())
            return {{Op::variable, variables_.lettered(token)}};
        cursor_.fail(
            token, "unknown name '" + name + "'. " + advice_on_name(name, next_is("("), variables_.names()));
    }

    Code numbered(const Token& token, double number) {
        if (is_idle()) return {{Op::variable}};
        return {{Op::variable, variables_.numbered(token, number, !indices_.empty())}};
    }

    /// Reads "[i+1]", or "(i+1)" as in MATLAB.
    double subscript() {
        const bool is_round = cursor_.take().text == "(";
        const double number = whole_number(is_round ? "to multiply, write x*(. The number of a variable"
                                                    : "the number of a variable");
        cursor_.expect(is_round ? ")" : "]");
        return number;
    }

    double whole_number(const std::string& what) {
        const Token& first = cursor_.next();
        const Code code = expression();
        const double number = code[0].number;
        const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
        if (!is_number(code) || !(is_whole || is_idle()))
            cursor_.fail(first, what + " must be a whole number that depends on no variable.");
        return number;
    }

    Code call(const Token& name, Instruction instruction) {
        if (!cursor_.accept("(")) {
            const Token& after = cursor_.next();
            const bool has_value = after.kind == Token::Kind::name || after.kind == Token::Kind::number;
            cursor_.fail(name.text + " needs round brackets: " + name.text + "(" +
                         (has_value ? after.text : "x") + ")" + (next_is("^") ? "^2." : "."));
        }
        Code code = expression();
        if (operand_count(instruction.op) == 1) {
            if (next_is(",") && !cursor_.at_decimal_comma()) {
                cursor_.fail(name.text + " takes one argument." +
                             (name.text == "log" ? " For a base b, write log(x)/log(b)." : ""));
            }
            code = unary_code(instruction, std::move(code));
        } else {
            const bool takes_many = instruction.op == Op::min || instruction.op == Op::max;
            do {
                cursor_.expect(",");
                code = join(instruction.op, std::move(code), expression());
            } while (takes_many && next_is(","));
        }
        cursor_.expect(")");
        return code;
    }

    std::optional<double> index_named(const std::string& name) const {
        for (const Index& index : indices_) {
            if (index.name == name) return index.value;
        }
        return std::nullopt;
    }

    /// The body of an empty range is read once too, for its errors. Its subscripts may then be anything.
    bool is_idle() const { return std::ranges::any_of(indices_, &Index::is_past_last); }

    /// Reads "i=1..n," or "i,1,n,".
    Index range() {
        const Token& token = cursor_.take();
        const std::string& name = token.text;
        if (index_named(name) || variables_.named(name) || is_reserved(name) || is_lettered(name) ||
            name[0] == 'x' || name == "n" || name == "e") {
            cursor_.fail(
                token, "'" + name +
                           "' has a meaning already. Write sum(k=1..n, ...) with a new name for the index.");
        }
        cursor_.take();
        const double first = whole_number("an index");
        if (!cursor_.accept(",")) cursor_.expect("..");
        const double last = whole_number("an index");
        cursor_.expect(",");
        return {name, first, last};
    }

    Index implied_range(const Token& name) const {
        if (index_named("i") || variables_.named("i"))
            cursor_.fail(name, "i is taken. Name this index, as in " + name.text + "(j=1..n, ...).");
        return {"i", 1, static_cast<double>(variables_.count(name)), true};
    }

    /// sum(i=1..n, BODY), or sum(BODY) for that very range; prod likewise.
    Code series(const Token& name) {
        const bool is_sum = name.text == "sum";
        if (!cursor_.accept("("))
            cursor_.fail(name.text + " needs brackets: " + name.text + "(i=1..n, x[i]^2).");
        const bool has_range = cursor_.next().kind == Token::Kind::name &&
                               (cursor_.next(1).text == "=" || cursor_.next(1).text == ",");
        indices_.push_back(has_range ? range() : implied_range(name));

        const bool is_empty = is_idle();
        const std::size_t body = cursor_.place();
        Code code = expression();
        while (!is_empty && indices_.back().value < indices_.back().last) {
            ++indices_.back().value;
            cursor_.return_to(body);
            code = join(is_sum ? Op::add : Op::multiply, std::move(code), expression());
        }
        indices_.pop_back();
        cursor_.expect(")");
        return is_empty ? number_code(is_sum ? 0 : 1) : code;
    }

    Cursor cursor_;
    Variables variables_;
    int nesting_ = 0;
    std::vector<Index> indices_;  ///< the outermost first
};

}  // namespace

Code parse_formula(std::string_view text, int dimensions, const std::vector<std::string>& names) {
    return Parser(text, dimensions, names).formula();
}

Code parse_inequality(std::string_view text, int dimensions, const std::vector<std::string>& names) {
    return Parser(text, dimensions, names).inequality();
}

}  // namespace kernelab::search
