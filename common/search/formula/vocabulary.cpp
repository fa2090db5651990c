#include "search/formula/vocabulary.hpp"

#include <string_view>
#include <utility>

namespace kernelab::search {
namespace {

constexpr std::pair<std::string_view, Op> operations[] = {
    {"sqrt", Op::sqrt}, {"abs", Op::abs}, {"min", Op::min}, {"max", Op::max},    {"pow", Op::power},
    {"exp", Op::exp},   {"sin", Op::sin}, {"cos", Op::cos}, {"atan2", Op::atan2}};

constexpr std::pair<std::string_view, std::string_view> aliases[] = {
    {"ln", "log"}, {"power", "pow"}, {"fabs", "abs"}, {"minimum", "min"}, {"maximum", "max"}};

}  // namespace

std::optional<Instruction> function_named(const std::string& name) {
    std::string own_name = name.starts_with("arc") ? "a" + name.substr(3) : name;
    for (const auto& [alias, meant] : aliases) {
        if (name == alias) own_name = meant;
    }
    for (const auto& [known, op] : operations) {
        if (own_name == known) return Instruction{op};
    }
    for (int i = 0; library_functions[i].name != nullptr; ++i) {
        if (own_name == library_functions[i].name) return Instruction{Op::call, i};
    }
    return std::nullopt;
}

std::vector<std::string> function_names() {
    std::vector<std::string> names = {"sum", "prod"};
    for (const auto& operation : operations) names.emplace_back(operation.first);
    for (int i = 0; library_functions[i].name != nullptr; ++i) names.emplace_back(library_functions[i].name);
    return names;
}

bool is_reserved(const std::string& name) {
    return function_named(name) || name == "sum" || name == "prod" || name == "pi";
}

std::string subscript_of(const std::string& name) {
    return name.starts_with('x') ? name.substr(name.starts_with("x_") ? 2 : 1) : "";
}

bool is_numbered(const std::string& name) {
    const std::string subscript = subscript_of(name);
    return !subscript.empty() && subscript.find_first_not_of("0123456789") == std::string::npos;
}

bool is_lettered(const std::string& name) { return name == "x" || name == "y" || name == "z"; }

}  // namespace kernelab::search
