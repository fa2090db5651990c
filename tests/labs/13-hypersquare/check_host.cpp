// The two stages in which the host steers: guiding-box and learning.

#include "cases.hpp"
#include "judge/check.hpp"
#include "verify.hpp"

namespace {

namespace judge = kernelab::judge;
namespace kit = kernelab::kit;
using std::to_string;

/// Winners that get better and worse in a set pattern, with a tie for the best and, for the adaptive
/// rule, failures enough for two restarts. A point is given as a share of the box's side.
std::vector<Trial> make_script(kit::Random& random, int stages) {
    constexpr float pattern[] = {50, 60, 40, 40, 45, 30, 30};
    std::vector<Trial> script;
    for (int number = 0; number < stages; ++number) {
        const float value =
            number < std::ssize(pattern) ? pattern[number] : static_cast<float>(random.real(70, 90));
        Point place = random_point(random, 0.1f, 0.9f);
        place.x[0] = number % 2 == 0 ? 0.3f : 0.7f;  // so that every move shows
        script.push_back({number, value, place});
    }
    return script;
}

void check_host_search(judge::Stage& stage, const std::string& name, verify::Rule rule) {
    for (const auto& [max_stages, target] :
         {std::pair{rule.adaptive ? 60 : 12, -1.0f}, {12, 40.0f}, {1, -1.0f}}) {
        const Problem problem = random_problem(stage.random(), Function::rastrigin, max_dimensions);
        Plan plan = random_plan(stage.random(), 100, max_stages);
        plan.target = target;
        const judge::Run run = stage.run(
            name + ", up to " + to_string(max_stages) + " stages, target " + kit::format_number(target, 3),
            {{"problem", problem},
             {"plan", plan},
             {"alpha", rule.alpha},
             {"script", make_script(stage.random(), max_stages)}});

        const std::vector<Trial> history = run.array<Trial>("history");
        const std::vector<Box> boxes = run.array<Box>("boxes");
        const std::vector<Box> due = verify::boxes_by_rule(problem, plan, rule, history);
        for (int number = 0; number < std::ssize(due); ++number) {
            const Box& given = boxes.at(number);
            const auto fits = [&](const Box& box) {
                return verify::is_near(box.lower, given.lower, max_dimensions) &&
                       verify::is_near(box.upper, given.upper, max_dimensions);
            };
            if (fits(due[number])) continue;
            stage.expect("Stage " + to_string(number) + " was given the box\n  " +
                         verify::text_of(given, max_dimensions) + "\nbut the rule gives\n  " +
                         verify::text_of(due[number], max_dimensions) + "\n" +
                         verify::name_slip(problem, plan, rule, history, number, fits));
        }
        stage.expect(verify::check_outcome(problem, plan, history, run.get<Outcome>("outcome")));
    }
}

}  // namespace

KERNELAB_CHECK(guiding_box) { check_host_search(stage, "search_fixed", {}); }

KERNELAB_CHECK(learning) {
    check_host_search(stage, "search_learning with alpha 1.25", {.alpha = 1.25});
    check_host_search(stage, "search_learning with alpha 3", {.alpha = 3});
    check_host_search(stage, "search_adaptive", verify::adaptive_rule);
}
