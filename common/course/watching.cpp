#include "course/watching.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "course/headers.hpp"
#include "course/progress.hpp"
#include "os/files.hpp"

namespace kernelab::course {

namespace {

// Polling works where notifications do not: on a cluster's file system, and across WSL's border.
constexpr std::chrono::milliseconds poll_interval{200};

struct Watched {
    Stage stage;
    bool passed = false;
    std::filesystem::file_time_type saved;  ///< when its file was last seen to be written
};

/// Of the file, or of the latest header that it includes. A missing file has a time of its own.
std::filesystem::file_time_type time_saved(const Course& course, const Stage& stage) {
    std::error_code missing;
    auto latest = std::filesystem::last_write_time(course.student_file(stage), missing);
    try {
        for (const judge::Header& header :
             included_headers(course, stage, os::read_text(course.student_file(stage))))
            latest = std::max(latest, std::filesystem::last_write_time(
                                          course.lab_folder(stage.lab) / header.name, missing));
    } catch (const std::runtime_error&) {
        return latest;  // the check will say what is wrong with the file
    }
    return latest;
}

/// Waits until a file has been written and then left alone, since an editor may save in several steps.
std::size_t wait_for_save(const Course& course, std::vector<Watched>& watched) {
    std::optional<std::size_t> changed;
    for (bool quiet = false; !changed || !quiet;) {
        std::this_thread::sleep_for(poll_interval);
        quiet = true;
        for (std::size_t i = 0; i < watched.size(); ++i) {
            const auto now = time_saved(course, watched[i].stage);
            if (now == watched[i].saved || changed.value_or(i) != i) continue;  // another waits its turn
            watched[i].saved = now;
            changed = i;
            quiet = false;
        }
    }
    return *changed;
}

/// The first that has not passed, from `start` round.
std::optional<std::size_t> next_to_do(const std::vector<Watched>& watched, std::size_t start) {
    for (std::size_t step = 0; step < watched.size(); ++step) {
        const std::size_t i = (start + step) % watched.size();
        if (!watched[i].passed) return i;
    }
    return std::nullopt;
}

}  // namespace

void watch(const Course& course, const std::vector<Stage>& stages, const Check& request, std::ostream& out) {
    const Progress progress = read_progress(course);
    std::vector<Watched> watched;
    for (const Stage& stage : stages)
        watched.push_back({stage, standing(course, progress, stage).status == judge::Status::passed,
                           time_saved(course, stage)});

    std::optional<std::size_t> current = next_to_do(watched, 0);
    while (current && out) {
        Watched& one = watched[*current];
        one.saved = time_saved(course, one.stage);
        out << "\n== " << one.stage.id() << "   " << one.stage.title << "\n\n" << std::flush;
        const std::vector<Result> results = check(course, {one.stage}, request);
        one.passed = results.front().verdict.status() == judge::Status::passed;
        out << to_text(results, request);
        if (one.passed) {
            current = next_to_do(watched, *current);
            continue;
        }
        const auto done =
            std::count_if(watched.begin(), watched.end(), [](const Watched& any) { return any.passed; });
        out << "Waiting for a save, with " << done << " of " << watched.size()
            << " stages done. Ctrl+C stops.\n"
            << std::flush;
        current = wait_for_save(course, watched);
    }
    out << "\nAll " << watched.size() << " of these stages have passed.\n";
}

}  // namespace kernelab::course
