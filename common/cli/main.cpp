#include <iostream>

#include "cli/commands.hpp"
#include "cli/completer.hpp"
#include "cli/installed.hpp"
#include "os/installation.hpp"

int main(int argc, char** argv) {
    using namespace kernelab::cli;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const bool is_installed = kernelab::os::installed_prefix().has_value();
    std::vector<Command> commands = all_commands();

    if (!words.empty() && words[0] == "__complete") {
        if (is_installed) read_nearest_course();
        std::cout << complete(commands, {words.begin() + 1, words.end()});
        return 0;
    }
    if (is_installed) pass_to_course_folder(commands, words);
    return dispatch(commands, words);
}
