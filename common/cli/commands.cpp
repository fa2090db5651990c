#include "cli/commands.hpp"

namespace kernelab::cli {

std::vector<Command> all_commands() {
    return {
        list_command(),  check_command(),    watch_command(),    hint_command(),   reset_command(),
        bench_command(), report_command(),   submit_command(),   update_command(), serve_command(),
        run_command(),   search_command(),   study_command(),    init_command(),   release_command(),
        grade_command(), export_command(),   bundle_command(),   doctor_command(), completion_command(),
        test_command(),  starters_command(), mistakes_command(),
    };
}

}  // namespace kernelab::cli
