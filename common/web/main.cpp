// kernelab-workbench [--port N], which `lab serve` builds and starts.

#include <iostream>

#include "options/handover.hpp"
#include "web/labs.hpp"
#include "web/searches.hpp"
#include "web/server.hpp"

namespace kernelab::web {
namespace {

int run_workbench(const options::Arguments& arguments) {
    const course::Course course;
    const Folders folders{course.root(), KERNELAB_PAGES, KERNELAB_KATEX};
    Routes routes = lab_routes(course, !folders.katex.empty());
    routes.merge(search_routes());
    serve(arguments.count("--port", 0, UINT16_MAX), routes, folders, [](const std::string& link) {
        std::cout << "The workbench is at\n\n    " << link
                  << "\n\nKeep the link to yourself: it is the key. Ctrl-C stops the workbench.\n"
                  << std::flush;
    });
    return 0;
}

}  // namespace
}  // namespace kernelab::web

int main(int count, char** words) {
    return kernelab::options::run_with_pairs(count, words, kernelab::web::run_workbench);
}
