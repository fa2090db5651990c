#include "cli/check_options.hpp"

#include "course/progress.hpp"

namespace kernelab::cli {

namespace {

bool use_gpu(const Arguments& arguments) {
    if (arguments.text("--on") == "cpu") return false;
    const std::optional<std::string> obstacle = judge::gpu_obstacle();
    if (arguments.has("--on") && obstacle) {
        throw UsageError("cannot check on a GPU: " + *obstacle +
                         ". The simulator gives the same marks: use --on cpu. `./lab doctor` says more.");
    }
    return !obstacle;
}

}  // namespace

course::Check read_check_options(const course::Course& course, const Arguments& arguments) {
    course::Check request = {
        .solutions = arguments.has("--solutions"),
        .settings = {.seed = arguments.count("--seed").value_or(1),
                     .gpu = use_gpu(arguments),
                     .rehearse = arguments.has("--solutions")},
        .variant_named = arguments.has("--variant"),
    };
    if (arguments.has("--student")) course::remember_student(course, arguments.text("--student"));
    request.student = course::read_progress(course).student;
    request.every_variant = request.solutions && !request.variant_named && !arguments.has("--student");
    return request;
}

}  // namespace kernelab::cli
