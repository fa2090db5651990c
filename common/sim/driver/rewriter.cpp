#include "sim/driver/rewriter.hpp"

#include "sim/driver/declarations.hpp"
#include "sim/driver/vector_widths.hpp"

namespace kernelab::sim {
namespace {

class Rewriter {
public:
    explicit Rewriter(Tokens& tokens) : tokens_(tokens), widths_(tokens) {}

    std::vector<Mention> run() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (!tokens_.is_word(i)) continue;
            if (tokens_[i].text.starts_with("__")) rewrite_specifier(i);
            if (i > body_first_ && i < body_end_) rewrite_in_device_code(i);
        }
        return std::move(unsupported_);
    }

private:
    void rewrite_specifier(std::size_t i) {
        if (tokens_.is(i, "__launch_bounds__") && tokens_.is(i + 1, "(")) {
            tokens_.erase(i, tokens_.next(i + 1));
        } else if (tokens_.is_any(i, {"__host__", "__grid_constant__"}) ||
                   (tokens_.is(i, "__noinline__") && !tokens_.is_any(i - 1, {"(", ",", "::", "["}))) {
            tokens_.erase(i, i + 1);
        } else if (tokens_.is_any(
                       i, {"__global__", "__device__", "__constant__", "__managed__", "__shared__"})) {
            if (i < handled_until_) return;
            const Declaration declaration = read_declaration(tokens_, i);
            tokens_.erase(i, i + 1);
            if (declaration.end == no_token || declaration.names.empty()) return;
            if (!declaration.is_function()) {
                rewrite_variables(declaration);
            } else if (declaration.has_body(tokens_)) {
                enter_body(declaration);
                if (tokens_.is(i, "__global__")) rewrite_kernel(declaration, i);
            }
        }
    }

    void enter_body(const Declaration& function) {
        if (function.end < body_end_) return;  // a lambda inside one
        body_first_ = function.end;
        body_end_ = tokens_[function.end].partner;
        const bool is_kernel = function.find(tokens_, "__global__") != no_token;
        kernel_name_ = is_kernel ? string_literal(tokens_[function.names[0]].text) : "";
    }

    void rewrite_kernel(const Declaration& kernel, std::size_t specifier) {
        const std::size_t close = tokens_[kernel.end].partner;
        const std::size_t bounds = kernel.find(tokens_, "__launch_bounds__");
        std::string limit = "0";
        if (bounds != no_token) {
            limit = "::kernelab_sim::launch_bounds";
            for (std::size_t i = bounds + 1; i < tokens_.next(bounds + 1); ++i)
                limit += original_with_space(i);
        }
        std::string parameters;
        std::string captures = "=";
        for (const auto& [name, is_reference, is_pack] : indirect_parameters(tokens_, kernel)) {
            const std::string expansion = is_pack ? "..." : "";
            const std::string pointer = is_reference ? "__builtin_addressof(" + name + ")" : name;
            parameters +=
                "::kernelab_sim::parameter(" + string_literal(name) + ", " + pointer + ")" + expansion + ", ";
            if (is_reference) captures += ", &" + name + expansion;
        }

        // noipa keeps it a function of its own, by whose address cudaFuncSetAttribute() knows it.
        if (kernel.find(tokens_, "inline") == no_token) tokens_.replace(specifier, "__attribute__((noipa))");
        tokens_.append(kernel.end, " ::kernelab_sim::launch({__func__, __PRETTY_FUNCTION__, " +
                                       std::to_string(widths_.of_function(kernel)) + ", " + limit + "}, {" +
                                       parameters + "}, [" + captures + "]() mutable -> void {");
        tokens_.append(close, "); }");
    }

    std::string original_with_space(std::size_t i) const {
        const bool touches = tokens_[i - 1].text.end() == tokens_[i].text.begin();
        const bool is_multiline = tokens_[i].text.find('\n') != std::string_view::npos;
        return (touches ? "" : " ") + std::string(is_multiline ? "" : tokens_[i].text);
    }

    bool in_device_code(const Declaration& declaration) const {
        return declaration.end > body_first_ && declaration.end < body_end_;
    }

    /// Has the runtime told of something when this line is reached, or when the program starts.
    void tell_runtime(const Declaration& declaration, const std::string& call) {
        const std::string holder =
            "[[maybe_unused]] static const bool kernelab_sim_told_" + std::to_string(++counter_) + " = ";
        tokens_.append(declaration.end,
                       " " + (in_device_code(declaration) ? "" : holder) + "::kernelab_sim::" + call + ";");
    }

    void declare(const Declaration& declaration, std::size_t name, const std::string& storage) {
        std::size_t first = name;
        while (tokens_.is(first - 1, "::") && tokens_.is_word(first - 2)) first -= 2;
        tell_runtime(declaration, "declare(" + tokens_.spelling(first, name + 1) + ", " +
                                      string_literal(tokens_[name].text) +
                                      ", ::kernelab_sim::Storage::" + storage + ")");
    }

    void rewrite_variables(const Declaration& declaration) {
        const auto has = [&](std::string_view specifier) {
            return declaration.find(tokens_, specifier) != no_token;
        };
        handled_until_ = declaration.end;
        for (std::size_t i = declaration.first; i < declaration.end; ++i) {
            if (tokens_.is_any(i, {"__device__", "__constant__", "__managed__", "__shared__"}))
                tokens_.erase(i, i + 1);
        }
        if (has("template")) {
            unsupported_.push_back(
                {"variable templates in device memory", tokens_.place(tokens_[declaration.first])});
        } else if (has("__shared__")) {
            rewrite_shared(declaration);
        } else if (!has("extern") && !has("typedef")) {
            const char* storage = has("__constant__")  ? "constant"
                                  : has("__managed__") ? "managed"
                                                       : "device";
            for (const std::size_t name : declaration.names) declare(declaration, name, storage);
        }
    }

    // The declaration becomes a struct's members, or a typedef, which leaves working out its types to the
    // compiler.
    void rewrite_shared(const Declaration& declaration) {
        const std::size_t external = declaration.find(tokens_, "extern");
        for (const std::size_t word : {external, declaration.find(tokens_, "static")})
            tokens_.erase(word, word + 1);
        const std::string types = "kernelab_sim_types_" + std::to_string(++counter_);
        tokens_.prepend(
            declaration.first,
            "struct " + types + " { " + (external != no_token ? "__attribute__((unused)) typedef " : ""));
        tokens_.append(declaration.end, " };");
        if (external != no_token) erase_alignment(declaration);

        for (const std::size_t index : declaration.names) {
            const std::string name(tokens_[index].text);
            if (external != no_token) {
                const std::string element = "std::remove_extent_t<typename " + types + "::" + name + ">";
                tokens_.append(declaration.end, " [[maybe_unused]] static auto* const " + name +
                                                    " = reinterpret_cast<" + element +
                                                    "*>(::kernelab_sim::dynamic_shared.bytes);");
                tell_runtime(declaration,
                             "declare_dynamic_shared(sizeof(" + element + "), " + string_literal(name) + ")");
            } else {
                const std::string storage = "kernelab_sim_shared_" + std::to_string(++counter_);
                tokens_.append(declaration.end, " static ::kernelab_sim::Shared<decltype(" + types + "::" +
                                                    name + ")> " + storage + "; static constexpr auto& " +
                                                    name + " = " + storage + ".value;");
                declare(declaration, index, "shared");
            }
        }
    }

    void erase_alignment(const Declaration& declaration) {
        for (std::size_t i = declaration.first; i < declaration.end; i = tokens_.next(i)) {
            if (tokens_.is_any(i, {"alignas", "__attribute__"})) tokens_.erase(i, tokens_.next(i + 1));
        }
    }

    void rewrite_in_device_code(std::size_t i) {
        if (tokens_.is_any(i, {"asm", "__asm", "__asm__"})) {
            std::size_t open = i + 1;
            while (tokens_.is_word(open)) ++open;
            const bool is_empty = tokens_.is(open + 1, "\"\"") && tokens_.is_any(open + 2, {":", "::", ")"});
            if (!is_empty) unsupported_.push_back({"inline PTX", tokens_.place(tokens_[i])});
        } else if (tokens_.is_any(i, {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"}) &&
                   !kernel_name_.empty()) {
            tokens_.replace(i, kernel_name_);
        } else if (tokens_.is_any(i, {"while", "for"}) && tokens_.is(i + 1, "(")) {
            fill_empty_loop(i);
        } else if (tokens_.is(i, "do") && tokens_.is(i + 1, "{") && tokens_.is(i + 2, "}")) {
            tokens_.append(i + 1, "::kernelab_sim::spin();");
        } else if (tokens_.is(i, "static") && i >= handled_until_) {
            const Declaration declaration = read_declaration(tokens_, i);
            const bool is_variable =
                !declaration.is_function() && declaration.end != no_token && !declaration.names.empty();
            const auto has = [&](std::string_view word) {
                return declaration.find(tokens_, word) != no_token;
            };
            if (is_variable && !has("const") && !has("constexpr")) rewrite_variables(declaration);
        }
    }

    void fill_empty_loop(std::size_t keyword) {
        const std::size_t body = tokens_.next(keyword + 1);
        if (tokens_.is(body, "{") && tokens_.is(body + 1, "}")) {
            tokens_.append(body, "::kernelab_sim::spin();");
        } else if (tokens_.is(body, ";") && !(tokens_.is(keyword, "while") && may_end_do_loop(keyword))) {
            tokens_.prepend(body, "::kernelab_sim::spin()");
        }
    }

    /// Whether the statement before this `while` follows a `do`.
    bool may_end_do_loop(std::size_t keyword) const {
        if (!tokens_.is_any(keyword - 1, {";", "}"})) return false;
        int unclosed = 0;
        for (std::size_t i = keyword - 1; i > body_first_ && !tokens_.is(i, "{"); --i) {
            if (tokens_[i].partner < i) i = tokens_[i].partner;
            const bool closes_do = tokens_.is(i, "while") && tokens_.is(i - 1, "}") &&
                                   tokens_.is(tokens_[i - 1].partner - 1, "do");
            unclosed += tokens_.is(i, "do") ? 1 : closes_do ? -1 : 0;
            if (unclosed > 0) return true;
        }
        return false;
    }

    Tokens& tokens_;
    VectorWidths widths_;
    std::vector<Mention> unsupported_;
    std::size_t body_first_ = 0;  ///< the braces of the latest device function
    std::size_t body_end_ = 0;
    std::string kernel_name_;        ///< as a literal, if that function is a kernel
    std::size_t handled_until_ = 0;  ///< the end of the latest variable's declaration
    unsigned counter_ = 0;
};

}  // namespace

std::vector<Mention> rewrite(Tokens& tokens) {
    std::vector<Mention> unsupported = Rewriter(tokens).run();
    rewrite_launches(tokens);
    return unsupported;
}

}  // namespace kernelab::sim
