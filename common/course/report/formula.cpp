#include "course/report/formula.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "os/text.hpp"

namespace kernelab::report {

namespace {

class Formula {
public:
    explicit Formula(std::string_view text) : rest_(text) {}

    std::string to_html(int depth = 0) {
        std::string html;
        while (!rest_.empty() && (depth == 0 || rest_.front() != '}')) html += next(depth);
        if (!rest_.empty()) rest_.remove_prefix(1);
        return html;
    }

private:
    static constexpr int deepest = 20;

    std::string take(std::size_t count) {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string next(int depth) {
        std::string letter = take(rest_.starts_with('&') ? std::max<std::size_t>(rest_.find(';') + 1, 1) : 1);
        if (depth > deepest) return letter;
        if (letter == "{") return to_html(depth + 1);
        if (letter == "^") return "<sup>" + next(depth + 1) + "</sup>";
        if (letter == "_") return "<sub>" + next(depth + 1) + "</sub>";
        return letter == "\\" ? command(depth + 1) : letter;
    }

    std::string command(int depth) {
        static const std::map<std::string, std::string> signs = {
            {"times", "×"},  {"cdot", "·"},  {"le", "≤"},     {"ge", "≥"},     {"ne", "≠"},
            {"approx", "≈"}, {"pm", "±"},    {"sum", "Σ"},    {"infty", "∞"},  {"to", "→"},
            {"in", "∈"},     {"dots", "…"},  {"pi", "π"},     {"alpha", "α"},  {"beta", "β"},
            {"theta", "θ"},  {"sigma", "σ"}, {"mu", "μ"},     {"chi", "χ"},    {"varepsilon", "ε"},
            {"lceil", "⌈"},  {"rceil", "⌉"}, {"lfloor", "⌊"}, {"rfloor", "⌋"}, {"left", ""},
            {"right", ""},   {"text", ""},   {"mathrm", ""}};
        const auto end = std::find_if(rest_.begin(), rest_.end(),
                                      [](unsigned char letter) { return std::isalpha(letter) == 0; });
        const std::string name = take(static_cast<std::size_t>(end - rest_.begin()));
        if (name.empty()) return rest_.starts_with('&') ? "" : os::replace_all(take(1), ",", " ");
        if (name == "sqrt") return "√(" + next(depth) + ")";
        if (name != "frac") return signs.contains(name) ? signs.at(name) : name;
        const std::string above = next(depth);
        return "(" + above + ")/(" + next(depth) + ")";
    }

    std::string_view rest_;
};

}  // namespace

std::string formula_to_html(std::string_view tex) { return Formula(tex).to_html(); }

}  // namespace kernelab::report
