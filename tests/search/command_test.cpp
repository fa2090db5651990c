// `lab search` as its user meets it.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "os/process.hpp"
#include "os/text.hpp"

namespace kernelab {
namespace {

using Words = std::vector<std::string>;

os::Outcome lab_search(Words words, const Words& wrapper = {}) {
    words.insert(words.begin(), {KERNELAB_TOOL, "search"});
    words.insert(words.begin(), wrapper.begin(), wrapper.end());
    return os::run({.arguments = words,
                    .environment = {{"CUDA_VISIBLE_DEVICES", ""}},
                    .streams = os::Streams::separate,
                    .time_limit = std::chrono::seconds(60)});
}

bool holds(const std::string& text, const std::string& phrase) {
    return text.find(phrase) != std::string::npos;
}

TEST(SearchCommand, AnUnseededRunPrintsASeedThatRepeatsIt) {
    Words words{"--function", "Rosenbrock", "--bounds", "-2:2", "--start", "-1.2,1", "--json"};
    const os::Outcome first = lab_search(words);
    ASSERT_EQ(first.exit_status(), 0) << first.errors;
    const std::size_t seed = first.output.find(':', first.output.find("\"seed\"")) + 1;
    words.insert(words.end(), {"--seed", std::to_string(std::stoull(first.output.substr(seed)))});

    const auto answer = [](const std::string& json) { return json.substr(0, json.find("\"seconds\"")); };
    EXPECT_TRUE(holds(answer(first.output), "best_point"));
    EXPECT_EQ(answer(lab_search(words).output), answer(first.output));
}

TEST(SearchCommand, ExitsWithOneOnlyIfATargetIsMissed) {
    EXPECT_EQ(lab_search({"--function=rastrigin", "--dim=4", "--max-evals=20"}).exit_status(), 1);
    EXPECT_EQ(lab_search({"--function=rastrigin", "--bounds=1:2", "--max-evals=20"}).exit_status(), 0);
}

TEST(SearchCommand, RefusesBadInputWithStatusTwo) {
    const std::pair<Words, std::string> cases[] = {
        {{"--function=rastrigen"}, "Did you mean rastrigin?"},
        {{"--function=rastrigin", "--bounds=0:1,2:1"}, "x2"},
        {{"--function=rastrigin", "--bounds=0:inf"}, "finite"},
        {{"--function=rastrigin", "--dim=0"}, "1 to 128"},
        {{"--function=rastrigin", "--dim=4294967298"}, "1 to 128"},
        {{"--function=rastrigin", "--eps=-1"}, "eps"},
        {{"--function=rastrigin", "--method=random", "--side=1"}, "--method hypersquare"},
        {{"--function=rastrigin", "--rule=fixed", "--alpha=2"}, "--rule learning"},
        {{"--function=rastrigin", "--backend=cuda"}, "--backend openmp"},
        {{"--function=rastrigin", "--formula=x"}, "either"},
        {{"--bounds=0:1"}, "either"},
        {{"--formula=x"}, "needs bounds"},
        {{"--formula=x", "--bounds=0:1", "--shift=1"}, "named function"},
        {{"--formula=x1+x2", "--bounds=0:1,2:1"}, "x2"},
        {{"--formula=x1^2", "--bounds=0:inf"}, "finite"},
        {{"--formula=3 + 2x", "--bounds=0:1"}, "write 2*x.\n    3 + 2x\n         ^"},
        {{"--formula=x", "--bounds=0:1", "--subject-to=x = 1"}, "allow a margin"},
        {{"--formula=r*h", "--bounds=r=0:1,h=2:1"}, "bounds of h"},
        {{"--formula=r*y", "--bounds=r=0:1,0:1"}, "every variable, or none"},
        {{"--formula=r", "--bounds=r=0:1", "--dim=2"}, "--dim differs"},
        {{"--function=booth", "--bounds=y=0:1,x=0:1"}, "only a formula's"},
        {{"--formula=x", "--bounds=0:1", "--target=1/0"}, "finite number"},
        {{"--formula=x", "--bounds=0:1", "--log=/dev/full"}, "cannot write the log"},
    };
    for (const auto& [words, phrase] : cases) {
        const os::Outcome outcome = lab_search(words);
        EXPECT_EQ(outcome.exit_status(), 2) << words.back();
        EXPECT_TRUE(holds(outcome.errors, phrase)) << outcome.errors;
        EXPECT_EQ(outcome.output, "");
    }
}

TEST(SearchCommand, ALeadingMinusIsNoOption) {
    const os::Outcome outcome = lab_search({"--formula", "-x1^2", "--bounds", "-10:10", "--subject-to",
                                            "-x1<=20", "--target", "-100", "--json"});
    EXPECT_EQ(outcome.exit_status(), 0) << outcome.errors;
    EXPECT_TRUE(holds(outcome.output, "-100,")) << outcome.output;
}

TEST(SearchCommand, BoundsNameTheVariablesAndATargetMayBeAFormula) {
    const os::Outcome outcome = lab_search({"--formula=pi*R^2*h", "--bounds=h=2:3,R=1:2", "--maximize",
                                            "--target=12*pi", "--eps=1e-12", "--seed=1"});
    EXPECT_EQ(outcome.exit_status(), 0) << outcome.errors;
    EXPECT_TRUE(holds(outcome.output, "h = 3, R = 2\n")) << outcome.output;
}

TEST(SearchCommand, ARefusedSearchLeavesNoLog) {
    const os::TemporaryFolder folder;
    EXPECT_EQ(lab_search({"--formula=x", "--bounds=0:1", "--start=2", "--log", folder / "log"}).exit_status(),
              2);
    EXPECT_FALSE(std::filesystem::exists(folder / "log"));
}

TEST(SearchCommand, SaysPlainlyWhyThereIsNoAnswer) {
    const std::pair<Words, std::string> cases[] = {
        {{"--formula=log(x1)", "--bounds=-2:-1", "--max-evals=999"}, "No point has a finite value"},
        {{"--formula=x1+x2", "--bounds=-5:5", "--subject-to=x1^2+x2^2<=-1", "--max-evals=999"},
         "No feasible point was"}};
    for (const auto& [words, phrase] : cases) {
        const os::Outcome outcome = lab_search(words);
        EXPECT_EQ(outcome.exit_status(), 1);
        EXPECT_TRUE(outcome.output.starts_with(phrase)) << outcome.output;
    }
}

TEST(SearchCommand, TheLogGainsTheProblemEachImprovementAndTheResult) {
    const os::TemporaryFolder folder;
    const std::string log = folder / "my runs.log";
    os::write_file(log, "earlier");
    const os::Outcome outcome = lab_search({"--formula=-(x-1)^2\n-y^4", "--bounds=-3:3", "--maximize",
                                            "--target=0", "--seed=41", "--log", log, "--json"});
    ASSERT_EQ(outcome.exit_status(), 0) << outcome.errors;

    const Words lines = os::split_lines(os::read_file(log));
    ASSERT_GE(lines.size(), 5);
    EXPECT_EQ(lines[0], "earlier");
    const auto start = nlohmann::json::parse(lines[1]);
    EXPECT_EQ(start["formula"], "-(x-1)^2\n-y^4");
    EXPECT_EQ(start["seed"], 41);
    double best = -1e300;
    for (std::size_t k = 2; k + 1 < lines.size(); ++k) {
        const double value = nlohmann::json::parse(lines[k])["best_value"];
        EXPECT_GT(value, best);
        best = value;
    }
    EXPECT_EQ(lines.back() + "\n", outcome.output);
    EXPECT_EQ(nlohmann::json::parse(lines.back())["best_value"], best);
}

TEST(StudyCommand, WritesARowForEachWayAndCharts) {
    const os::TemporaryFolder folder;
    const os::Outcome outcome = os::run({.arguments = {KERNELAB_TOOL, "study", "--out", folder / "a b",
                                                       "--seeds=3", "--max-evals=30k", "--json"},
                                         .environment = {{"CUDA_VISIBLE_DEVICES", ""}},
                                         .streams = os::Streams::separate});
    ASSERT_EQ(outcome.exit_status(), 0) << outcome.errors;
    EXPECT_TRUE(holds(outcome.errors, "Skipped: the cuda back end")) << outcome.errors;
    EXPECT_EQ(nlohmann::json::parse(outcome.output)["rows"].size(), 2 * 3 * 5 * 2);

    const std::string csv = os::read_file(folder / "a b/study.csv");
    EXPECT_TRUE(
        csv.starts_with("format,function,dimensions,method,backend,seeds,solved,success_rate,"
                        "median_evaluations,median_seconds,seconds_for_success"));
    EXPECT_TRUE(
        os::read_file(folder / "a b/runs.csv")
            .starts_with(
                "format,function,dimensions,method,backend,seed,solved,evaluations,seconds,best_value"));
    EXPECT_TRUE(holds(csv, "\n1,rosenbrock,2,auto,openmp,3,3,1,")) << csv;
    EXPECT_TRUE(holds(csv, "\n1,rastrigin,4,random,cpu,3,0,0,30000,")) << csv;
    EXPECT_EQ(os::split_lines(os::read_file(folder / "a b/runs.csv")).size(), 1 + 60 * 3);
    EXPECT_TRUE(holds(os::read_file(folder / "a b/rastrigin-openmp-time.svg"), "hypersquare"));
}

TEST(StudyCommand, SkipsTheDimensionsThatAFunctionLacks) {
    const os::TemporaryFolder folder;
    Words words{KERNELAB_TOOL,      "study",         "--out",        folder.path(),
                "--function=booth", "--method=auto", "--backend=cpu"};
    const os::Outcome outcome = os::run({.arguments = words});
    EXPECT_EQ(outcome.exit_status(), 0);
    EXPECT_TRUE(holds(outcome.output, "20/20") &&
                holds(outcome.output, "Skipped: booth takes 2 dimensions, not 4"))
        << outcome.output;

    words.emplace_back("--dim=3");
    EXPECT_EQ(os::run({.arguments = words}).exit_status(), 2);
}

TEST(SearchCommand, ShowsProgressAndAnswersCtrlCWithTheBestSoFar) {
    const os::Outcome outcome = lab_search({"--function=rastrigin", "--target=-1", "--max-seconds=50"},
                                           {"timeout", "--preserve-status", "--signal=INT", "4"});
    EXPECT_EQ(outcome.exit_status(), 1);
    EXPECT_TRUE(holds(outcome.errors, " evaluations, best ")) << outcome.errors;
    EXPECT_TRUE(outcome.output.starts_with("Interrupted") && holds(outcome.output, "point"))
        << outcome.output;
}

}  // namespace
}  // namespace kernelab
