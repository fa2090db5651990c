// A command line that worked must still be accepted.

#include "cli/commands.hpp"
#include "pinned.hpp"

namespace kernelab::cli {
namespace {

void describe(const Command& command, std::vector<std::string>& lines) {
    std::string least = command.name;
    std::string enough = command.name;  // so that an argument may become optional
    std::string positionals = command.name;
    for (const Option& option : command.options) {
        if (option.required) least += " " + option.name;
        if (option.required || option.is_positional()) enough += " " + option.name;
        std::string line = command.name + " " + option.name + (option.value.empty() ? "" : " VALUE");
        if (option.is_positional()) line = positionals += " " + option.name;
        lines.push_back(line);
        if (option.repeated) lines.push_back(line + "...");
        for (const std::string& choice : option.all_choices())
            lines.push_back(command.name + " " + option.name + "=" + choice);
    }
    if (!command.rest.empty()) lines.push_back(command.name + " -- WORD...");
    lines.push_back(least + ", and nothing more is required");
    if (enough != least) lines.push_back(enough + ", and nothing more is required");
}

TEST(Pinned, CommandsOptionsAndChoices) {
    std::vector<std::string> lines;
    for (const Command& command : all_commands()) describe(command, lines);
    expect_pinned_lines("commands.txt", lines);
}

}  // namespace
}  // namespace kernelab::cli
