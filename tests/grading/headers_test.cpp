// A student's own headers, from `lab check` through `lab submit` to `lab grade`.

#include "classroom.hpp"

namespace kernelab::grading {
namespace {

class OwnHeaders : public Classroom {
protected:
    void SetUp() override {
        Classroom::SetUp();
        SKIP_WITHOUT_SANDBOX();
    }

    os::Outcome lab(std::vector<std::string> words) const {
        words.insert(words.begin(), KERNELAB);
        return os::run({.arguments = words, .environment = {{"KERNELAB_COURSE", root}}});
    }

    const fs::path lab_folder = root / "labs/90-fixture";
    const std::string with_header =
        "#include \"util/mine.cuh\"\n" + os::replace_all(right, "2 * x[i]", "doubled(x[i])");
    const std::string header =
        "#pragma once\n#include \"factor.h\"\n__device__ inline float doubled(float x) { return factor * x; "
        "}\n";
};

TEST_F(OwnHeaders, ArePackedJudgedAndPartOfTheDigest) {
    os::write_file(lab_folder / "twice.cu", with_header);
    os::write_file(lab_folder / "util/mine.cuh", header);
    os::write_file(lab_folder / "util/factor.h", "constexpr int factor = 2;\n");
    ASSERT_TRUE(holds(lab({"check", "90:twice", "--on", "cpu"}).output, "4/4"));
    ASSERT_TRUE(lab({"submit", "90", "--out", submissions / "ada.zip"}).succeeded());

    os::write_file(lab_folder / "util/factor.h", "constexpr int factor = 3;\n");
    EXPECT_TRUE(
        holds(lab({"submit", "90", "--out", submissions / "bo.zip"}).output, "not checked as it is now"));
    fs::remove_all(lab_folder / "util");
    hand_in("cy/twice.cu", with_header);
    hand_in("di_1_901_twice.cu", with_header);
    hand_in("di_1_902_mine-1.cuh", header);
    hand_in("di_1_903_factor.h", "constexpr int factor = 2;\n");
    grade(1);

    const grading::Run run = read_run(out);
    EXPECT_EQ(points_of(student_of(run, "ada")), 4);
    EXPECT_EQ(student_of(run, "bo").labs[0].marks[0].verdict.correct, judge::Status::failed);
    EXPECT_FALSE(student_of(run, "bo").is_held());
    EXPECT_TRUE(holds(student_of(run, "cy").labs[0].marks[0].held, "util/mine.cuh, which was not handed in"));
    EXPECT_EQ(points_of(student_of(run, "di_1")), 4);
}

TEST_F(OwnHeaders, AreHeldToTheRulesInBoth) {
    const std::string text = "#include \"mine.h\"\n" + right;
    const std::string assembly = "inline void quiet() { asm(\"nop\"); }\n";
    const std::map<std::string, std::pair<std::string, std::string>> cases = {
        {"a", {"#include <thread>\n", "may not include thread"}},
        {"b", {assembly, "may not use asm"}},
        {"c", {"_Pragma(\"GCC system_header\")\n" + assembly, "may not use pragma GCC"}}};
    os::write_file(lab_folder / "twice.cu", text);
    for (const auto& [id, breach] : cases) {
        os::write_file(lab_folder / "mine.h", breach.first);
        EXPECT_TRUE(holds(lab({"check", "90:twice"}).output, breach.second));
        hand_in(id + "/twice.cu", text);
        hand_in(id + "/mine.h", breach.first);
    }
    fs::remove(lab_folder / "mine.h");
    grade(0);
    for (const auto& [id, breach] : cases)
        EXPECT_TRUE(holds(student_of(read_run(out), id).labs[0].marks[0].verdict.message, breach.second));
}

TEST_F(OwnHeaders, WorkThatNeedsAnEditOfTheLabsHeaderIsHeld) {
    hand_in("ada/twice.cu", os::replace_all(right, "2 * x[i]", "two * x[i]"));
    hand_in("ada/fixture.hpp", os::read_text(lab_folder / "fixture.hpp") + "constexpr int two = 2;\n");
    grade(1);
    EXPECT_TRUE(holds(read_run(out).students.at(0).labs[0].marks[0].held, "the course's fixture.hpp"));
}

}  // namespace
}  // namespace kernelab::grading
