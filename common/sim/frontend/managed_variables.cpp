#include "sim/frontend/managed_variables.hpp"

#include <set>

#include "os/text.hpp"
#include "sim/frontend/outline.hpp"

namespace kernelab::sim::frontend {

std::string mark_managed_variables(std::string ptx, std::string_view ir) {
    constexpr std::string_view section = ", section \"kernelab_managed\"";
    if (ir.find(section) == ir.npos) return ptx;

    std::set<std::string> names;
    for (const std::string& line : os::split_lines(ir)) {
        if (line.starts_with('@') && line.find(section) != line.npos)
            names.insert(line.substr(1, line.find(' ') - 1));
    }
    std::string marked;
    for (std::string& line : os::split_lines(ptx)) {
        const std::optional<Variable> variable = read_variable(line);
        if (variable && names.contains(variable->name))
            line.insert(line.find(".align "), ".attribute(.managed) ");
        marked += line + '\n';
    }
    return marked;
}

}  // namespace kernelab::sim::frontend
