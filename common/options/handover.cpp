#include "options/handover.hpp"

#include <iostream>

#include "os/text.hpp"

namespace kernelab::options {

namespace {

constexpr std::string_view name_of_rest = "--";

}  // namespace

std::vector<std::string> to_pairs(const Arguments& arguments) {
    std::vector<std::string> words;
    for (const auto& [name, values] : arguments.values) {
        for (const std::string& value : values) {
            if (value.empty()) throw kit::UsageError(name + " is empty. Give it a value.");
            words.insert(words.end(), {name, value});
        }
    }
    for (const std::string& word : arguments.rest)
        words.insert(words.end(), {std::string(name_of_rest), word});
    return words;
}

int run_with_pairs(int count, char** words, const std::function<int(const Arguments&)>& work) try {
    if (count % 2 == 0) throw kit::UsageError("run this through ./lab.");
    Arguments arguments;
    for (int i = 1; i < count; i += 2)
        (words[i] == name_of_rest ? arguments.rest : arguments.values[words[i]]).emplace_back(words[i + 1]);
    return work(arguments);
} catch (const std::exception& error) {
    std::cerr << "lab: " << os::printable(error.what()) << '\n';
    return 2;
}

}  // namespace kernelab::options
