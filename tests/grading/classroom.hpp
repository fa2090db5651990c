// A copy of the fixture course and a folder of submissions, in paths with a space and a quote.

#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "course/exchange/archive.hpp"
#include "course/grading/run.hpp"
#include "course/starters.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace fs = std::filesystem;

#define SKIP_WITHOUT_SANDBOX() \
    if (const auto obstacle = judge::sandbox_obstacle()) GTEST_SKIP() << *obstacle

inline testing::AssertionResult holds(const std::string& text, const std::string& phrase) {
    if (text.find(phrase) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << phrase << "' is not in:\n" << text;
}

/// Whether root's unsandboxed stages can reach this build.
inline bool is_open_to_nobody() try {
    return os::run({.arguments = {KERNELAB, "--version"}, .user = 65534}).succeeded();
} catch (const std::system_error&) {
    return false;
}

inline const Student& student_of(const Run& run, const std::string& id) {
    for (const Student& student : run.students) {
        if (student.id == id) return student;
    }
    throw std::runtime_error("the run has no student " + id);
}

/// In the run's first lab, after any late penalty.
inline double points_of(const Student& student) {
    int sum = 0;
    for (const Mark& mark : student.labs.at(0).marks) sum += mark.points;
    return sum * (1 - student.labs[0].penalty);
}

class Classroom : public testing::Test {
protected:
    void SetUp() override {
#ifndef KERNELAB_LIBARCHIVE
        GTEST_SKIP() << "libarchive is missing";
#endif
        fs::copy(FIXTURE, root, fs::copy_options::recursive);
        fs::create_directories(submissions);
    }

    void set_policy(const std::string& text) const {
        os::write_file(root / "course.toml", "format = 1\n" + text);
    }
    void hand_in(const std::string& path, const std::string& text) const {
        os::write_file(submissions / path, text);
    }

    os::Command command(std::vector<std::string> words, const fs::path& to) const {
        words.insert(words.begin(), {KERNELAB, "grade", submissions, "--out", to});
        return {.arguments = words, .environment = {{"KERNELAB_COURSE", course_root}}};
    }

    /// Gives what was printed.
    std::string grade(int status, const std::vector<std::string>& words = {"--on", "cpu"}) const {
        const os::Outcome outcome = os::run(command(words, out));
        EXPECT_EQ(outcome.exit_status(), status) << outcome.output;
        return outcome.output;
    }

    const os::TemporaryFolder folder;
    const fs::path root = folder / "Ada's course";
    const fs::path submissions = folder / "hand ins";
    const fs::path out = folder / "the run";
    fs::path course_root = root;

    const std::string right = os::read_text(FIXTURE "/solutions/90-fixture/twice.cu");
    const std::string wrong = os::replace_all(right, "2 * x[i]", "3 * x[i]");
    const std::string starter = course::make_starter(right, "twice.cu");
};

}  // namespace kernelab::grading
