#include "commands.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "cli/commands.hpp"
#include "course/variants.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::docs {

namespace {

bool is_placeholder(const std::string& word) {
    static const std::regex capitals("(.*:)?[A-Z][A-Z:_-]*|NN-name.*");
    return std::regex_match(word, capitals);
}

/// "[LAB[:STAGE]]" is LAB:STAGE, "RUN..." is RUN, and "cpu|gpu" is cpu.
std::vector<std::string> spell_out(const std::vector<std::string>& words) {
    static const std::regex notation(R"([[\]]|\.\.\.|\|.*)");
    std::vector<std::string> plain;
    for (const std::string& word : words) {
        if (word != "...") plain.push_back(std::regex_replace(word, notation, ""));
    }
    return plain;
}

/// What follows "--" goes to the lab's program, whose sources or the kit's must then name each option.
void check_program_options(const std::filesystem::path& lab, const std::vector<std::string>& words) {
    std::string sources;
    for (const auto& folder : {lab, std::filesystem::path(SOURCE "/common/kit")}) {
        for (const auto& file : std::filesystem::directory_iterator(folder)) {
            if (file.path().extension() == ".cpp") sources += os::read_file(file);
        }
    }
    for (const std::string& word : words) {
        if (word.starts_with("--") &&
            sources.find('"' + word.substr(0, word.find('=')) + '"') == sources.npos)
            throw std::runtime_error("the lab's program has no option " + word);
    }
}

void check_lab(const cli::Option& option, const std::string& typed, const cli::Arguments& arguments) {
    static const course::Course course(SOURCE);
    if (is_placeholder(typed) || std::ranges::count(option.choices, typed) > 0) return;
    const std::vector<course::Stage> stages =
        option.takes_stage() ? course.select(typed) : course.lab(typed).stages;
    if (arguments.has("--variant") && !is_placeholder(arguments.text("--variant")))
        course::for_variant(course, stages, arguments.text("--variant"));
    if (option.is_positional()) check_program_options(course.lab_folder(stages.front().lab), arguments.rest);
}

/// The same command, which only looks up the labs that it is given.
cli::Command without_effect(cli::Command command, const std::vector<std::string>& words, bool whole) {
    for (cli::Option& option : command.options) {
        option.required = option.required && whole;
        if (option.all_choices().empty()) continue;
        option.choices = option.all_choices();
        std::ranges::copy_if(words, std::back_inserter(option.choices), is_placeholder);
        option.value = os::replace_all(option.value, "|", "/");
    }
    command.run = [options = command.options](const cli::Arguments& arguments) {
        for (const cli::Option& option : options) {
            if (!option.takes_lab()) continue;
            for (const std::string& typed : arguments.all(option.name)) check_lab(option, typed, arguments);
        }
        return 0;
    };
    return command;
}

bool is_preset(const std::string& kind, const std::string& name) {
    static const auto presets = nlohmann::json::parse(os::read_file(SOURCE "/CMakePresets.json"));
    return std::ranges::any_of(
        presets.value(kind + "Presets", nlohmann::json::array()),
        [&](const auto& preset) { return preset["name"] == name && !preset.value("hidden", false); });
}

std::string preset_kind(const std::vector<std::string>& words) {
    if (words[0] != "cmake") return words[0] == "ctest" ? "test" : "package";
    return words[1] == "--build" || words[1] == "--workflow" ? words[1].substr(2) : "configure";
}

}  // namespace

kit::Problem check_lab_command(const Code& code) {
    const std::string& program = code.words.front();
    if (program != "lab" && program != "kernelab" && !program.ends_with("/lab")) return std::nullopt;
    std::vector<std::string> words = spell_out({code.words.begin() + 1, code.words.end()});
    if (words.empty() || words[0] == "=" || is_placeholder(words[0])) return std::nullopt;  // "=" is TOML's
    if (os::read_file(SOURCE "/lab").find("    " + words[0] + ")\n") != std::string::npos)
        return std::nullopt;  // the launcher answers this one itself

    std::vector<cli::Command> commands = cli::all_commands();
    for (cli::Command& command : commands) {
        command = without_effect(command, words, code.in_block);
        const auto last = std::ranges::find(command.options, words.back(), &cli::Option::name);
        const bool lacks_value =
            last != command.options.end() && !last->is_positional() && !last->value.empty();
        if (command.name == words[0] && lacks_value && !code.in_block) last->value.clear();  // as a flag
    }
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = cli::dispatch(commands, words);
    testing::internal::GetCapturedStdout();
    const std::string complaint = testing::internal::GetCapturedStderr();
    return status == 0 ? kit::Problem() : std::string(os::trim(complaint));
}

kit::Problem check_cmake_command(const Code& code) {
    const std::vector<std::string>& words = code.words;
    if (words[0] != "cmake" && words[0] != "ctest" && words[0] != "cpack") return std::nullopt;
    std::string option;
    for (const std::string& word : words) {
        if (word.starts_with('-')) option = word;
        if (word == option || is_placeholder(word)) continue;
        if (option == "--preset" && !is_preset(preset_kind(words), word))
            return "there is no " + preset_kind(words) + " preset " + word;
        if (option == "--target" && !is_target(word)) return "there is no target " + word;
    }
    return std::nullopt;
}

bool is_target(const std::string& name) {
    static const std::string folders = os::read_file(BUILD "/CMakeFiles/TargetDirectories.txt");
    return name == "all" || name == "clean" || folders.find("/" + name + ".dir\n") != std::string::npos;
}

}  // namespace kernelab::docs
