// A student's files must keep their names, their variants and their marks.

#include "course/checking.hpp"
#include "course/variants.hpp"
#include "pinned.hpp"

namespace kernelab::course {
namespace {

TEST(Pinned, StagesFilesAndVariants) {
    const Course course(SOURCE);
    std::vector<std::string> lines;
    for (const Lab& lab : course.labs()) {
        for (const Stage& stage : lab.stages)
            lines.push_back(stage.id() + " " + stage.file + (stage.varies() ? " varies" : ""));
        // Their number and order decide who has which.
        if (!lab.variants.empty())
            lines.push_back(lab.name + " has " + os::join(names_of(lab.variants), " "));
    }
    expect_pinned_lines("labs.txt", lines);
}

TEST(Pinned, ASolvedLabStillPasses) {
    const os::TemporaryFolder root;
    const fs::path lab = "labs/03-vectors";
    for (const fs::path& part : {lab, fs::path("solutions/03-vectors")}) {
        fs::create_directories(root / part);
        fs::copy(SOURCE / part, root / part);
    }
    std::vector<std::string> solved;
    for (const fs::directory_entry& entry : fs::directory_iterator(release_1_0 / "student" / lab)) {
        const fs::path& file = entry.path();
        if (file.extension() != ".cu") continue;
        os::write_file(root / lab / file.filename(), os::read_file(file));
        solved.push_back(file.filename());
    }

    const Course course(root.path());
    std::vector<Stage> stages = course.select("3");
    std::erase_if(stages, [&](const Stage& stage) { return std::ranges::count(solved, stage.file) == 0; });
    const std::vector<Result> results = check(course, stages, {});
    ASSERT_EQ(results.size(), 5U);
    for (const Result& result : results)
        EXPECT_EQ(result.verdict.status(), judge::Status::passed) << explain(result, {});
}

}  // namespace
}  // namespace kernelab::course
