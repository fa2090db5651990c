#include "cli/installed.hpp"

#include <cstdlib>
#include <set>

#include "course/folder/create.hpp"
#include "course/folder/launch.hpp"

namespace kernelab::cli {

void pass_to_course_folder(std::vector<Command>& commands, const std::vector<std::string>& words) {
    const std::set<std::string> needs_none = {"completion", "init", "run", "search", "study"};
    for (Command& command : commands) {
        if (!needs_none.contains(command.name))
            command.run = [words](const Arguments& /*parsed*/) -> int {
                course::launch_course_folder(words);
            };
    }
}

void read_nearest_course() {
    setenv("KERNELAB_COURSE", course::find_course_folder().value_or(course::original_course()).c_str(), 1);
}

}  // namespace kernelab::cli
