// The names of a function's body. Braces nest, and inline PTX uses the same names again in each pair.

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/ptx/module.hpp"

namespace kernelab::sim::ptx {

class Scopes {
public:
    explicit Scopes(Function& function) : function_(function) {}

    std::size_t depth() const { return scopes_.size(); }
    void open();
    /// A label may follow its use, so the scope's labels are put into its instructions only now.
    void close();

    /// Each returns false if the scope has that name already.
    bool add_variable(std::uint32_t index);
    bool add_register(std::string_view name, Type type);
    /// `%r<5>` stands for %r0 to %r4.
    bool add_registers(std::string_view prefix, Type type, std::uint32_t count);
    /// It names the next instruction.
    bool add_label(std::string_view name);
    bool add_branch_targets(std::string_view name, Operand list);

    /// A register or a variable, or else a symbol.
    Operand find(std::string_view name) const;

private:
    struct Registers {
        std::uint32_t first;
        std::uint32_t count;
    };
    template <class Value>
    using ByName = std::map<std::string, Value, std::less<>>;
    struct Scope {
        std::size_t first_instruction = 0;
        ByName<Operand> names;
        ByName<Registers> numbered;
        ByName<Operand> labels;
    };

    Function& function_;
    std::vector<Scope> scopes_;
    std::size_t listed_targets_ = 0;
};

}  // namespace kernelab::sim::ptx
