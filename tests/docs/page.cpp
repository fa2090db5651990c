#include "page.hpp"

#include <md4c.h>

#include <cctype>
#include <regex>

#include "os/text.hpp"

namespace kernelab::docs {

namespace {

struct Reader {
    Page page;
    std::string text;  ///< since the block began
    std::size_t span_start = 0;
};

std::string text_of(const MD_ATTRIBUTE& attribute) { return {attribute.text, attribute.size}; }

void add_anchor(Page& page, const std::string& heading) {
    std::string anchor;
    for (const unsigned char letter : os::to_lower(heading)) {
        if (letter == ' ') anchor += '-';
        if (std::isalnum(letter) != 0 || letter == '-' || letter == '_') anchor += static_cast<char>(letter);
    }
    std::string unique = anchor;
    for (int repeat = 1; !page.anchors.insert(unique).second; ++repeat)
        unique = anchor + "-" + std::to_string(repeat);
}

/// Cuts a line at the shell's operators, and drops its comment, its prompt and its variables.
void add_commands(Page& page, const std::string& line, bool in_block) {
    static const std::regex token(R"(("[^"]*"|'[^']*'|[^\s;])+|;)");
    static const std::regex separator(R"(&&?|\|\|?|;|2?>.*|<)");
    static const std::regex preamble(R"(\$|sudo|time|[A-Z_]+=.*)");
    static const std::regex quotes(R"(["'])");
    page.code.push_back({{}, in_block});
    for (std::sregex_iterator match(line.begin(), line.end(), token), end; match != end; ++match) {
        const std::string word = match->str();
        if (word.starts_with('#')) break;
        if (std::regex_match(word, separator)) {
            page.code.push_back({{}, in_block});
        } else if (!page.code.back().words.empty() || !std::regex_match(word, preamble)) {
            page.code.back().words.push_back(std::regex_replace(word, quotes, ""));
        }
    }
}

int enter_block(MD_BLOCKTYPE /*type*/, void* /*detail*/, void* reader) {
    static_cast<Reader*>(reader)->text.clear();
    return 0;
}

int leave_block(MD_BLOCKTYPE type, void* detail, void* context) {
    Reader& reader = *static_cast<Reader*>(context);
    if (type == MD_BLOCK_H) add_anchor(reader.page, reader.text);
    if (type == MD_BLOCK_CODE && text_of(static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->lang) == "sh") {
        for (const std::string& line : os::split_lines(os::replace_all(reader.text, "\\\n", " ")))
            add_commands(reader.page, line, true);
    }
    return 0;
}

int enter_span(MD_SPANTYPE type, void* detail, void* context) {
    Reader& reader = *static_cast<Reader*>(context);
    if (type == MD_SPAN_A) reader.page.links.push_back(text_of(static_cast<MD_SPAN_A_DETAIL*>(detail)->href));
    if (type == MD_SPAN_IMG)
        reader.page.links.push_back(text_of(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src));
    reader.span_start = reader.text.size();
    return 0;
}

int leave_span(MD_SPANTYPE type, void* /*detail*/, void* context) {
    Reader& reader = *static_cast<Reader*>(context);
    if (type == MD_SPAN_CODE) add_commands(reader.page, reader.text.substr(reader.span_start), false);
    return 0;
}

int add_text(MD_TEXTTYPE /*type*/, const char* text, MD_SIZE size, void* reader) {
    static_cast<Reader*>(reader)->text.append(text, size);
    return 0;
}

}  // namespace

Page read_page(const std::string& markdown) {
    const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS,
                              .enter_block = enter_block,
                              .leave_block = leave_block,
                              .enter_span = enter_span,
                              .leave_span = leave_span,
                              .text = add_text};
    Reader reader;
    md_parse(markdown.data(), markdown.size(), &parser, &reader);
    std::erase_if(reader.page.code, [](const Code& code) { return code.words.empty(); });
    return reader.page;
}

}  // namespace kernelab::docs
