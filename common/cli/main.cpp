#include <iostream>

#include "cli/commands.hpp"
#include "cli/completer.hpp"

int main(int argc, char** argv) {
    using namespace kernelab::cli;
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.empty() || words[0] != "__complete") return dispatch(all_commands(), words);
    std::cout << complete(all_commands(), {words.begin() + 1, words.end()});
    return 0;
}
