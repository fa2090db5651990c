#include "sim/driver/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace kernelab::sim {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_word_character(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
           c == '\\' || static_cast<unsigned char>(c) >= 0x80;
}

// Each of these takes text that starts with a token of its kind, and gives that token's length.

std::size_t word_length(std::string_view text) {
    return std::ranges::find_if_not(text, is_word_character) - text.begin();
}

std::size_t quoted_length(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return std::min(text.size(), end < text.size() && text[end] == text[0] ? end + 1 : end);
}

std::size_t raw_string_length(std::string_view text) {
    const std::size_t open = text.find('(');
    if (open > 17) return quoted_length(text);
    const std::string closing = ")" + std::string(text.substr(1, open - 1)) + '"';
    const std::size_t close = text.find(closing, open);
    return close == text.npos ? text.size() : close + closing.size();
}

std::size_t number_length(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size()) {
        const bool separator = text[end] == '\'' && end + 1 < text.size() && is_word_character(text[end + 1]);
        if (!is_word_character(text[end]) && text[end] != '.' && !separator) break;
        ++end;
    }
    return end;
}

Token scan(std::string_view text, bool starts_line) {
    if (starts_line && text[0] == '#') return {text.substr(0, text.find('\n')), TokenKind::directive};
    if (text[0] == '"' || text[0] == '\'') return {text.substr(0, quoted_length(text)), TokenKind::literal};
    if (is_digit(text[0])) return {text.substr(0, number_length(text)), TokenKind::literal};
    if (!is_word_character(text[0]))
        return {text.substr(0, text.starts_with("::") || text.starts_with("->") ? 2 : 1)};

    const std::string_view word = text.substr(0, word_length(text));
    const std::string_view rest = text.substr(word.size());
    const bool is_raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    if (is_raw && rest.starts_with('"'))
        return {text.substr(0, word.size() + raw_string_length(rest)), TokenKind::literal};
    return {word, TokenKind::word};
}

struct LineMarker {
    int line = 0;
    std::string file;
    bool from_library = false;
};

/// # 12 "file" 1 3
std::optional<LineMarker> read_marker(std::string_view directive) {
    const std::size_t open = directive.find('"');
    const std::size_t close = directive.rfind('"');
    if (!directive.starts_with("# ") || open == close || !is_digit(directive[2])) return std::nullopt;
    LineMarker marker{.from_library = directive.find(" 3", close) != directive.npos};
    std::from_chars(&directive[2], &directive[open], marker.line);
    for (std::size_t i = open + 1; i < close; ++i)
        marker.file += directive[i] == '\\' ? directive[++i] : directive[i];
    return marker;
}

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text) {
    std::vector<std::size_t> open_brackets;
    std::uint32_t file = 0;
    unsigned line = 1;
    bool from_library = false;
    bool starts_line = true;
    while (!text.empty()) {
        if (is_space(text[0])) {
            line += text[0] == '\n' ? 1 : 0;
            starts_line |= text[0] == '\n';
            text.remove_prefix(1);
            continue;
        }
        Token token = scan(text, std::exchange(starts_line, false));
        text.remove_prefix(token.text.size());
        token.file = file;
        token.line = static_cast<int>(line);
        token.from_library = from_library;
        if (token.kind != TokenKind::directive) {
            if (token.kind == TokenKind::literal) line += std::ranges::count(token.text, '\n');
            add(token, open_brackets);
        } else if (const std::optional<LineMarker> marker = read_marker(token.text)) {
            file = std::ranges::find(files_, marker->file) - files_.begin();
            if (file == files_.size()) files_.push_back(marker->file);
            line = marker->line - 1U;
            from_library = marker->from_library;
        } else {
            directives_.push_back(token);
        }
    }
    edits_.resize(tokens_.size());
}

void Tokens::add(Token token, std::vector<std::size_t>& open_brackets) {
    constexpr std::string_view opening = "([{";
    constexpr std::string_view closing = ")]}";
    if (token.kind == TokenKind::punctuation) {
        const std::size_t closes = closing.find(token.text[0]);
        if (opening.find(token.text[0]) != opening.npos) {
            open_brackets.push_back(tokens_.size());
        } else if (closes != closing.npos && !open_brackets.empty() &&
                   tokens_[open_brackets.back()].text[0] == opening[closes]) {
            token.partner = open_brackets.back();
            tokens_[token.partner].partner = tokens_.size();
            open_brackets.pop_back();
        }
    }
    tokens_.push_back(token);
}

bool Tokens::is_any(std::size_t index, std::initializer_list<std::string_view> texts) const {
    return std::ranges::find(texts, (*this)[index].text) != texts.end();
}

bool Tokens::holds_any(std::size_t first, std::size_t end,
                       std::initializer_list<std::string_view> texts) const {
    for (std::size_t i = first; i < std::min(end, size()); ++i) {
        if (is_any(i, texts)) return true;
    }
    return false;
}

std::size_t Tokens::next(std::size_t index) const {
    if (index >= size()) return no_token;
    const std::size_t partner = tokens_[index].partner;
    return (partner != no_token && partner > index ? partner : index) + 1;
}

std::size_t Tokens::after_template_arguments(std::size_t index) const {
    int depth = 0;
    for (; index < size() && !is_any(index, {";", "{", "}", ")", "]"}); index = next(index)) {
        if (is(index, "<") && (is_word(index - 1) || depth == 0) && !is(index + 1, "<")) ++depth;
        if (is(index, ">") && --depth == 0) return index + 1;
    }
    return no_token;
}

std::string Tokens::current(std::size_t index) const {
    return index < size() ? edits_[index].value_or(std::string(tokens_[index].text)) : "";
}

std::string Tokens::spelling(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t i = first; i < std::min(end, size()); ++i) {
        const bool touches = i == first || tokens_[i - 1].text.end() == tokens_[i].text.begin();
        text += (touches ? "" : " ") + current(i);
    }
    std::ranges::replace(text, '\n', ' ');
    return text;
}

void Tokens::replace(std::size_t index, std::string text) {
    if (index < size()) edits_[index] = std::move(text);
}

void Tokens::erase(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < std::min(end, size()); ++i) {
        replace(i, " " + std::string(std::ranges::count(current(i), '\n'), '\n'));
    }
}

std::string Tokens::result() const {
    std::vector<std::pair<std::string_view, std::string_view>> changes;
    for (std::size_t i = 0; i < size(); ++i) {
        if (const auto& edit = edits_[i]) changes.emplace_back(tokens_[i].text, *edit);
    }
    for (const Token& directive : directives_) {
        if (directive.text.starts_with("#include")) changes.emplace_back(directive.text, "");
    }
    std::ranges::sort(changes, {}, [](const auto& change) { return change.first.data(); });

    std::string text;
    const char* copied = text_.data();
    for (const auto& [old, edited] : changes) {
        const char* const start = old.data();
        text.append(copied, start).append(edited);
        copied = start + old.size();
    }
    return text.append(copied, text_.data() + text_.size());
}

std::string string_literal(std::string_view bytes) {
    std::string text = "\"";
    for (const char c : bytes) {
        const auto code = static_cast<unsigned char>(c);
        if (code >= ' ' && code < 0x7f && c != '"' && c != '\\' && c != '?') {
            text += c;
        } else {
            text += {'\\', static_cast<char>('0' + code / 64), static_cast<char>('0' + code / 8 % 8),
                     static_cast<char>('0' + code % 8)};
        }
    }
    return text + '"';
}

}  // namespace kernelab::sim
