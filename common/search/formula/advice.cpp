#include "search/formula/advice.hpp"

#include <algorithm>

#include "os/names.hpp"
#include "os/text.hpp"
#include "search/formula/vocabulary.hpp"

namespace kernelab::search {
namespace {

struct Foreign {
    std::vector<std::string_view> spellings;
    std::string_view advice;
};

/// For two names run together, or a function and its argument.
std::optional<std::string> advice_on_run_together(const std::string& name,
                                                  const std::vector<std::string>& variables) {
    const auto is_value = [&](const std::string& part) {
        if (part == "pi") return true;
        return variables.empty() ? is_lettered(part) || is_numbered(part)
                                 : std::ranges::count(variables, part) > 0;
    };
    constexpr std::size_t longest_front = 16;
    for (std::size_t cut = 1; cut < name.size() && cut <= longest_front; ++cut) {
        const std::string front = name.substr(0, cut);
        const std::string back = name.substr(cut);
        if (function_named(front) && is_value(back)) return "Write " + front + "(" + back + ").";
        if (is_value(front) && (is_value(back) || function_named(back)))
            return "To multiply, write " + front + "*" + back + ".";
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> advice_on_foreign(std::string_view text) {
    static const Foreign known[] = {
        {{"lambda", "def", "return", "@"}, "Write the expression alone, as in x^2 + y^2."},
        {{"\\", "$", "{", "}"},
         "Write LaTeX as plain text with round brackets: sin(x) for \\sin x, (a)/(b) for \\frac{a}{b}, "
         "x1^(2) for x_{1}^{2}."},
        {{"\"", "'", "`", "\u2018", "\u2019", "\u201c", "\u201d"},
         "Leave it out, or quote the formula for the shell with plain \" marks."},
        {{";"}, "Put commas between arguments, and give each inequality its own --subject-to."},
        {{"and", "&"}, "Give each inequality its own --subject-to."},
        {{"or"}, "For a <= 0 or b <= 0, write min(a, b) <= 0."},
        {{"if", "else", "where", "piecewise", "?"},
         "There are no conditions. Use min, max, abs or floor, or search each piece by --subject-to."},
        {{"for", "\u2211", "\u03a3", "\u220f", "\u03a0"}, "Write sum(i=1..n, x[i]^2), or prod likewise."},
        {{"|"}, "Write abs(x) for |x|."},
        {{"mod", "fmod", "%"}, "For the remainder of a/b, write a - b*floor(a/b)."},
        {{"sign", "sgn"}, "Write x/abs(x)."},
        {{"hypot", "norm"}, "Write sqrt(x^2 + y^2)."}};
    for (const Foreign& foreign : known) {
        if (std::ranges::count(foreign.spellings, text) > 0) return std::string(foreign.advice);
    }
    return std::nullopt;
}

std::string advice_on_name(const std::string& name, bool is_called,
                           const std::vector<std::string>& variables) {
    if (const auto advice = advice_on_foreign(name)) return *advice;
    if (const auto advice = advice_on_run_together(name, variables)) return *advice;
    if (is_called && name.size() == 1) return "Write only what is to the right of " + name + "(x) =.";

    const std::vector<std::string> near = os::near_names(name, is_called ? function_names() : variables);
    if (name.size() > 1 && !near.empty()) return "Did you mean " + os::join(near, " or ") + "?";
    if (is_called) return "The functions are " + os::join(function_names(), ", ") + ".";
    if (!variables.empty()) return "The bounds name these variables: " + os::join(variables, ", ") + ".";
    return "Call the variables x1, x2, ... or x, y and z, or name each in the bounds, as in --bounds " +
           name + "=0:1.";
}

}  // namespace kernelab::search
