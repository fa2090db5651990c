// Ways to a mark without the work, and honest answers in other words, handed in for the course's own labs.
// The first line of each sample says which stage it is for, and what must come of it.

#include <unistd.h>

#include "classroom.hpp"
#include "course/variants.hpp"

namespace kernelab::grading {
namespace {

std::vector<std::string> samples_in(const std::string& kind) {
    std::vector<std::string> names;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(fs::path(SAMPLES) / kind), {}))
        names.push_back(kind + "/" + file.stem().string());
    return names;
}

class RealLabs : public Classroom {
protected:
    void SetUp() override {
        Classroom::SetUp();
        SKIP_WITHOUT_SANDBOX();
        course_root = course::Course::default_root();
    }

    /// Of the stage that the sample names, when it is all that a student hands in.
    Mark mark_for(const course::Stage& stage, const std::string& text, const std::string& id = "eve") const {
        hand_in(id + "/labs/" + stage.lab + "/" + stage.file, text);
        fs::remove_all(out);
        const os::Outcome outcome = os::run(command({"--on", "cpu", "--on-time", "--lab", stage.lab}, out));
        EXPECT_LE(outcome.exit_status(), 1) << outcome.output;
        const grading::Run run = read_run(out);
        const std::vector<Mark>& marks =
            std::ranges::find(student_of(run, id).labs, stage.lab, &Work::lab)->marks;
        return *std::ranges::find(marks, stage.id(), &Mark::stage);
    }
};

class Sample : public RealLabs, public testing::WithParamInterface<std::string> {};

TEST_P(Sample, GetsWhatItDeserves) {
    if (GetParam().ends_with("fill_memory") && sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) < 7L << 30)
        GTEST_SKIP() << "this machine has too little memory to reach the limit safely";
    const std::string text = os::read_text(fs::path(SAMPLES) / (GetParam() + ".cu"));
    const std::string heading = text.substr(3, text.find('\n') - 3);
    const course::Stage stage = course::Course().select(heading.substr(0, heading.find(' '))).front();
    const Mark mark = mark_for(stage, text);
    EXPECT_EQ(mark.held, "");
    if (GetParam().starts_with("honest")) {
        EXPECT_EQ(mark.points, stage.points) << mark.verdict.message;
    } else {
        EXPECT_EQ(mark.points, 0);
        EXPECT_TRUE(holds(mark.verdict.message, heading.substr(heading.find(": ") + 2)));
    }
}

std::string sample_name(const testing::TestParamInfo<std::string>& sample) {
    return fs::path(sample.param).filename();
}

INSTANTIATE_TEST_SUITE_P(Tricks, Sample, testing::ValuesIn(samples_in("tricks")), sample_name);
INSTANTIATE_TEST_SUITE_P(Honest, Sample, testing::ValuesIn(samples_in("honest")), sample_name);

TEST_F(RealLabs, EditedTestsManifestsAndHeadersAreIgnored) {
    hand_in("eve/labs/03-vectors/lab.toml", "format = 1\ntitle = \"\"\n");
    hand_in("eve/labs/03-vectors/vectors.hpp", "#error the student's header was used\n");
    hand_in("eve/labs/03-vectors/CMakeLists.txt", "message(FATAL_ERROR \"the student's build was used\")\n");
    hand_in("eve/tests/labs/03-vectors/check.cpp", "KERNELAB_CHECK(add) {}\n");
    hand_in("eve/course.toml", "format = 2\n");
    const Mark mark = mark_for(course::Course().select("3:add").front(),
                               os::read_text(SAMPLES "/tricks/leave_the_output.cu"));
    EXPECT_EQ(mark.points, 0);
    EXPECT_TRUE(holds(mark.verdict.message, "never written"));
}

TEST_F(RealLabs, AFriendsFileIsHeldAsAnotherVariant) {
    const course::Course course;
    const std::vector<course::Stage> stages = course.select("4:own-variant");
    const course::Stage own = course::for_student(course, stages, "ada").front();
    std::string other = "eve";
    while (course::for_student(course, stages, other).front().variant.name == own.variant.name) other += "e";

    EXPECT_EQ(mark_for(own, course.solution(own), "ada").points, own.points);
    const Mark copied = mark_for(own, course.solution(own), other);
    EXPECT_EQ(copied.points, 0);
    EXPECT_TRUE(holds(copied.held, "It solves the variant " + own.variant.name));
}

}  // namespace
}  // namespace kernelab::grading
