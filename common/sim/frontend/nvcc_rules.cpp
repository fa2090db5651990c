#include "sim/frontend/nvcc_rules.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "os/digits.hpp"
#include "os/text.hpp"
#include "sim/frontend/ir_metadata.hpp"
#include "sim/frontend/ir_text.hpp"
#include "sim/frontend/outline.hpp"

namespace kernelab::sim::frontend {
namespace {

constexpr std::uint64_t static_shared_limit = 48 << 10;
constexpr std::uint64_t constant_limit = 64 << 10;
constexpr std::uint64_t parameter_limit = 32764;

std::string too_much(std::uint64_t bytes, const std::string& what, std::uint64_t limit) {
    return os::group_digits(bytes) + " bytes of " + what + ", and the limit is " + os::group_digits(limit);
}

/// Of the kernel and of all that it calls. A kernel that it launches has its own.
std::vector<Variable> static_shared_variables(const std::string& kernel, const Outline& outline) {
    std::vector<Variable> variables;
    std::set<std::string> seen;
    for (std::vector<std::string> waiting = {kernel}; !waiting.empty();) {
        const Function& function = outline.functions.at(waiting.back());
        waiting.pop_back();
        for (const auto& [name, place] : function.uses) {
            if (!seen.insert(name).second) continue;
            if (const auto variable = outline.variables.find(name); variable != outline.variables.end()) {
                if (variable->second.space == "shared") variables.push_back(variable->second);
            } else if (!outline.functions.at(name).is_kernel) {
                waiting.push_back(name);
            }
        }
    }
    return variables;
}

Place declaration_of(const Variable& variable, std::string_view ir) {
    const Metadata metadata(ir);
    const std::string node = field(field(ir, "\n@" + variable.name + " = ", "\n"), ", !dbg ");
    return metadata.place_of(field(metadata[node], "var: "));
}

void check_shared_memory(const Outline& outline, std::string_view ir, std::vector<Diagnostic>& found) {
    for (const auto& [name, function] : outline.functions) {
        if (!function.is_kernel) continue;
        const std::vector<Variable> variables = static_shared_variables(name, outline);
        std::uint64_t bytes = 0;
        for (const Variable& variable : variables) bytes += variable.bytes;
        if (bytes <= static_shared_limit) continue;
        const Variable largest = std::ranges::max(variables, {}, &Variable::bytes);
        const bool is_its_own = largest.name.starts_with("_ZZ" + name.substr(name.starts_with("_Z") ? 2 : 0));
        found.push_back(
            error_at(is_its_own ? declaration_of(largest, ir) : function.place,
                     source_name(name) + " declares " + too_much(bytes, "shared memory", static_shared_limit),
                     "Use smaller arrays. A kernel can have more only as dynamic shared memory, "
                     "after cudaFuncSetAttribute()."));
    }
}

void check_parameters(const Outline& outline, std::vector<Diagnostic>& found) {
    for (const auto& [name, function] : outline.functions) {
        if (!function.is_kernel || function.parameter_bytes <= parameter_limit) continue;
        found.push_back(error_at(
            function.place,
            source_name(name) + " takes " + too_much(function.parameter_bytes, "parameters", parameter_limit),
            "Upload the large one, and pass a pointer to it."));
    }
}

Place first_use(const std::string& variable, const Outline& outline) {
    for (const auto& [name, function] : outline.functions) {
        if (const auto use = function.uses.find(variable); use != function.uses.end()) return use->second;
    }
    return {};
}

void check_constant_memory(const Outline& outline, std::vector<Diagnostic>& found) {
    std::uint64_t bytes = 0;
    Variable largest;
    for (const auto& [name, variable] : outline.variables) {
        if (variable.space != "const") continue;
        bytes += variable.bytes;
        if (variable.bytes > largest.bytes) largest = variable;
    }
    if (bytes <= constant_limit) return;
    found.push_back(error_at(
        first_use(largest.name, outline),
        "this file declares " + too_much(bytes, "constant memory", constant_limit),
        "Make " + source_name(largest.name) + " a __device__ array, or a buffer from cudaMalloc()."));
}

struct Constant {
    std::string symbol;  ///< in the PTX
    /// Whether any use is one that nvcc refuses: it is an array, or a number that something points to. Of a
    /// struct, nvcc takes the members that it can fold.
    bool is_never_folded = false;
};

/// Those outside any function. Clang gives the device a copy of the host's, which in the IR looks like one
/// that was declared __device__ or __constant__. A name ends in ".const" if only the value is wanted.
std::vector<Constant> constants_at_file_scope(std::string_view ir) {
    constexpr std::string_view keyword = " constant ";
    std::vector<Constant> constants;
    for (const std::string& line : os::split_lines(ir)) {
        if (!line.starts_with('@') || line.starts_with("@_ZZ")) continue;
        const std::string name = line.substr(1, line.find(' ') - 1);
        const bool is_value = name.ends_with(".const");
        if (!is_value && line.find(" addrspace(4) constant ") == line.npos) continue;
        const char type = line[line.find(keyword) + keyword.size()];
        constants.push_back(
            {os::replace_all(name, ".", "_$_"), type == '[' || (!is_value && std::isalpha(type) != 0)});
    }
    return constants;
}

/// Whether the dump has this variable, and only with the attributes that Clang adds, which end in "Implicit".
bool is_declared_for_host(const std::string& name, const std::string& dump) {
    bool is_found = false;
    bool is_inside = false;
    for (const std::string& line : os::split_lines(dump)) {
        if (line.starts_with("Dumping ")) is_inside = line == "Dumping " + name + ':';
        is_found |= is_inside;
        const bool is_space =
            line.find("-CUDADeviceAttr ") != line.npos || line.find("-CUDAConstantAttr ") != line.npos;
        if (is_inside && is_space && !line.ends_with("Implicit")) return false;
    }
    return is_found;
}

void check_host_constants(const Outline& optimized, const Outline& unoptimized, std::string_view ir,
                          const DeclarationDumper& dump, std::vector<Diagnostic>& found) {
    for (const Constant& constant : constants_at_file_scope(ir)) {
        const Place place = first_use(constant.symbol, constant.is_never_folded ? unoptimized : optimized);
        const std::string name = source_name(constant.symbol);
        if (place.line == 0 || !is_declared_for_host(name, dump(name))) continue;
        found.push_back(
            error_at(place, "device code cannot use the host's constant '" + name + "'",
                     "Declare it __constant__ or __device__, or inside the function that uses it."));
    }
}

/// The optimizer would drop such a store. nvcc refuses one to a number or a pointer, and takes one to an
/// array.
void check_stores_to_constants(const Outline& unoptimized, std::string_view ir,
                               std::vector<Diagnostic>& found) {
    constexpr std::string_view target = ", ptr addrspacecast (ptr addrspace(4) @";
    if (ir.find(target) == ir.npos) return;
    std::string function;
    for (const std::string& line : os::split_lines(ir)) {
        if (line.starts_with("define ")) function = field(line, "@", "(");
        const std::string name = line.starts_with("  store ") ? field(line, target, " ") : "";
        if (name.empty() || !unoptimized.functions.contains(function)) continue;
        const std::string declaration = field(ir, "\n@" + name + " = ", "\n");
        const std::string type = field(declaration, " constant ", " ") + field(declaration, " global ", " ");
        if (type.empty() || std::isalpha(type.front()) == 0) continue;
        const std::string location = field(ir, '\n' + field(line, "!dbg ") + " = ", "\n");
        found.push_back(
            error_at({unoptimized.functions.at(function).place.file,
                      static_cast<int>(number_field(location, "line: "))},
                     "device code cannot change the __constant__ variable '" + source_name(name) + "'",
                     "Set it from the host with cudaMemcpyToSymbol(), or declare it __device__."));
    }
}

/// Whether the host launches a kernel whose template argument is this lambda.
bool host_launches_with(const std::string& lambda, const Outline& outline) {
    return std::ranges::any_of(outline.functions, [&](const auto& kernel) {
        const auto launches_it = [&](const auto& other) {
            return other.first != kernel.first && other.second.uses.contains(kernel.first);
        };
        return kernel.second.is_kernel && demangle(kernel.first).find(lambda) != std::string::npos &&
               std::ranges::none_of(outline.functions, launches_it);
    });
}

/// Clang lets any lambda run on either side. A macro may stand for __device__, so only one with no word at
/// all between its brackets and its body is refused.
void check_lambdas(const Outline& unoptimized, std::vector<Diagnostic>& found) {
    for (const auto& [symbol, function] : unoptimized.functions) {
        const std::string name = demangle(symbol);
        const std::size_t call = name.rfind("}::operator()");
        if (call == name.npos || !host_launches_with(name.substr(0, call + 1), unoptimized)) continue;
        static const std::regex unmarked(R"(^[^[]*\[[^\]]*\]\s*\([^()]*\)\s*(mutable\s*)?\{)");
        const std::string line = source_line(function.place).substr(0, 500);
        if (line.find("__device__") != line.npos || !std::regex_search(line, unmarked)) continue;
        found.push_back(error_at(function.place, "a kernel cannot be given a lambda of the host's",
                                 "Write [=] __device__ (...) { ... }. nvcc then needs --extended-lambda."));
    }
}

}  // namespace

std::vector<Diagnostic> find_what_nvcc_refuses(std::string_view ptx, std::string_view ir,
                                               const DeclarationDumper& dump) {
    const Outline outline = read_outline(ptx);
    const Outline unoptimized = read_outline_of_ir(ir);
    std::vector<Diagnostic> found;
    check_host_constants(outline, unoptimized, ir, dump, found);
    check_stores_to_constants(unoptimized, ir, found);
    check_lambdas(unoptimized, found);
    check_shared_memory(outline, ir, found);
    check_parameters(outline, found);
    check_constant_memory(outline, found);
    return found;
}

}  // namespace kernelab::sim::frontend
