#include "cli/completer.hpp"

#include <algorithm>

#include "course/course.hpp"
#include "os/text.hpp"

namespace kernelab::cli {

namespace {

struct Offer {
    std::string word;
    std::string description;
};

/// The offers that go on from what is typed. `before` is the "--on=" of "--on=cpu".
std::string matching(const std::vector<Offer>& offers, const std::string& typed,
                     const std::string& before = "") {
    std::string answer = "words\n";
    for (const auto& [word, description] : offers) {
        if (!word.starts_with(typed)) continue;
        answer += before + word;
        if (!description.empty()) answer += '\t' + os::printable(os::replace_all(description, "\n", " "));
        answer += '\n';
    }
    return answer;
}

/// Each lab in the spelling that is being typed: 03-vectors, vectors or 3. Its stages come with it once it
/// is the only one left, or has been typed whole.
std::vector<Offer> offer_labs(const std::string& typed, bool with_stages) {
    const std::string typed_lab = typed.substr(0, typed.find(':'));
    const course::Course course;
    std::vector<std::pair<std::string, const course::Lab*>> labs;
    for (const course::Lab& lab : course.labs()) {
        const std::string number = std::to_string(std::stoi(lab.name));
        const std::string spellings[] = {typed.empty() ? lab.name : number, lab.name, lab.name.substr(3)};
        const auto* spelling = std::ranges::find_if(
            spellings, [&](const std::string& one) { return one.starts_with(typed_lab); });
        if (spelling != std::end(spellings)) labs.emplace_back(*spelling, &lab);
    }

    std::vector<Offer> offers;
    for (const auto& [spelling, lab] : labs) {
        offers.push_back({spelling, lab->title});
        if (!with_stages || (labs.size() > 1 && spelling != typed_lab)) continue;
        for (const course::Stage& stage : lab->stages)
            offers.push_back({spelling + ':' + stage.name, stage.title});
    }
    return offers;
}

std::string complete_value(const Option& option, const std::string& typed, const std::string& before = "") {
    std::vector<Offer> offers;
    for (const std::string& choice : option.all_choices()) offers.push_back({choice, ""});
    if (option.takes_lab()) {
        if (option.takes_stage() && typed.find('/') != std::string::npos) return "files\n";
        try {
            for (const Offer& lab : offer_labs(typed, option.takes_stage())) offers.push_back(lab);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the command itself will say it
        }
    } else if (offers.empty()) {
        const std::string& kind = option.value.empty() ? option.name : option.value;
        if (kind == "DIR") return "folders\n";
        if (kind.starts_with("FILE") || option.is_positional()) return "files\n";
    }
    return matching(offers, typed, before);
}

std::string complete_option(const Command& command, const std::string& typed) {
    std::vector<Offer> offers = {{"--help", "Show the options"}};
    for (const Option& option : command.options) {
        if (!option.is_positional()) offers.push_back({option.name, option.help});
    }
    return matching(offers, typed);
}

const Option* option_with_value(const Command& command, const std::string& word) {
    const auto option = std::ranges::find(command.options, word, &Option::name);
    const bool found = option != command.options.end() && !option->is_positional() && !option->value.empty();
    return found ? &*option : nullptr;
}

std::string complete_arguments(const Command& command, const std::vector<std::string>& words) {
    const Option* awaited = nullptr;
    int positionals = 0;
    for (std::size_t i = 1; i + 1 < words.size(); ++i) {
        if (words[i] == "--") return "files\n";
        if (awaited == nullptr && !words[i].starts_with('-')) ++positionals;
        awaited = awaited == nullptr ? option_with_value(command, words[i]) : nullptr;
    }

    const std::string& typed = words.back();
    if (awaited != nullptr) return complete_value(*awaited, typed);
    if (const std::size_t equals = typed.find('='); equals != std::string::npos) {
        if (const Option* option = option_with_value(command, typed.substr(0, equals)))
            return complete_value(*option, typed.substr(equals + 1), typed.substr(0, equals + 1));
    }
    for (const Option& option : command.options) {
        if (option.is_positional() && !typed.starts_with('-') && (positionals-- == 0 || option.repeated))
            return complete_value(option, typed);
    }
    return complete_option(command, typed);
}

}  // namespace

std::string complete(const std::vector<Command>& commands, const std::vector<std::string>& words) {
    if (words.size() == 1 || (words.size() == 2 && words[0] == "help")) {
        std::vector<Offer> offers;
        offers.reserve(commands.size());
        for (const Command& command : commands) offers.push_back({command.name, command.summary});
        if (words[0].starts_with('-'))
            offers = {{"--help", "Show the commands"}, {"--version", "Show the version"}};
        return matching(offers, words.back());
    }
    for (const Command& command : commands) {
        if (!words.empty() && command.name == words[0]) return complete_arguments(command, words);
    }
    return matching({}, "");
}

}  // namespace kernelab::cli
