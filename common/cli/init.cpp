#include <iostream>

#include "cli/commands.hpp"
#include "course/folder/create.hpp"
#include "os/shell.hpp"
#include "os/text.hpp"

namespace kernelab::cli {

namespace {

int init(const Arguments& arguments) {
    const std::string folder = arguments.text("DIR");
    if (folder.empty()) throw UsageError("name the folder to make, such as cuda-course.");
    for (const std::string& note : course::create_course_folder(course::original_course(), folder))
        std::cerr << "note: " << os::printable(note) << '\n';
    std::cout << "Made a course folder. It holds the solutions, so give students a release, and not this.\n\n"
              << "  cd " << os::printable(os::shell_word(folder, "/._-")) << "\n"
              << "  ./lab check 1 --solutions    # the first command builds the tool\n"
              << "  ./lab release ../students    # after setting labs and deadlines in course.toml\n\n"
              << "docs/instructors.md has the rest.\n";
    return 0;
}

}  // namespace

Command init_command() {
    return {.name = "init",
            .summary = "For instructors: make a new course folder, solutions included",
            .options = {{.name = "DIR", .help = "A new or empty folder", .required = true}},
            .run = init,
            .footer = "The folder is complete in itself: upgrading or removing Kernelab does not change it."};
}

}  // namespace kernelab::cli
