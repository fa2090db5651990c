// Preprocessed C++ as tokens that can be edited in place, so that every line keeps its number.

#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/report.hpp"

namespace kernelab::sim {

inline constexpr std::size_t no_token = SIZE_MAX;

/// Punctuation is a token a character, but for `::` and `->`. A directive is one token.
enum class TokenKind : std::uint8_t { word, literal, punctuation, directive };

struct Token {
    std::string_view text;
    TokenKind kind = TokenKind::punctuation;
    bool from_library = false;  ///< in a system header, or from one of its macros
    std::uint32_t file = 0;
    int line = 0;
    std::size_t partner = no_token;  ///< of a bracket
};

/// Any text is accepted. An index past the end, `no_token` included, gives an empty token.
class Tokens {
public:
    explicit Tokens(std::string_view text);

    std::size_t size() const { return tokens_.size(); }
    const Token& operator[](std::size_t index) const { return index < size() ? tokens_[index] : empty_; }
    bool is(std::size_t index, std::string_view text) const { return (*this)[index].text == text; }
    bool is_any(std::size_t index, std::initializer_list<std::string_view> texts) const;
    /// Whether any token from `first` up to `end` is one of these.
    bool holds_any(std::size_t first, std::size_t end, std::initializer_list<std::string_view> texts) const;
    bool is_word(std::size_t index) const { return (*this)[index].kind == TokenKind::word; }

    /// The token after this one, or after the brackets that it opens.
    std::size_t next(std::size_t index) const;
    /// The token after the `>` that closes the `<` at this index, or `no_token`.
    std::size_t after_template_arguments(std::size_t index) const;

    /// The tokens from `first` up to `end`, as edited so far, on one line.
    std::string spelling(std::size_t first, std::size_t end) const;

    /// #include, #pragma and the like, but for line markers.
    const std::vector<Token>& directives() const { return directives_; }
    Place place(const Token& token) const { return {files_[token.file], token.line}; }

    void replace(std::size_t index, std::string text);
    void prepend(std::size_t index, const std::string& text) { replace(index, text + current(index)); }
    void append(std::size_t index, const std::string& text) { replace(index, current(index) + text); }
    void erase(std::size_t first, std::size_t end);

    /// The edited text, without the #include lines that `g++ -dI` leaves.
    std::string result() const;

private:
    std::string current(std::size_t index) const;
    void add(Token token, std::vector<std::size_t>& open_brackets);

    std::string_view text_;
    std::vector<Token> tokens_;
    std::vector<Token> directives_;
    std::vector<std::optional<std::string>> edits_;
    std::vector<std::string> files_{""};
    Token empty_;
};

/// A C++ string literal that holds these bytes.
std::string string_literal(std::string_view bytes);

}  // namespace kernelab::sim
