// The results of a check, as text and as JSON.

#include <algorithm>
#include <tuple>
#include <utility>

#include "course/checking.hpp"
#include "course/terminal.hpp"
#include "course/variants.hpp"
#include "kit/format.hpp"
#include "os/json.hpp"
#include "os/text.hpp"

namespace kernelab::course {

using judge::Status;
namespace json = os::json;

namespace {

std::string word(Status status) { return std::string(name_of(status)); }

std::string pad(std::string text, std::size_t width) {
    return text.append(width - std::min(width, text.size()), ' ');
}

std::string fast_mark(const Result& result) {
    const judge::Verdict& verdict = result.verdict;
    const bool counts = result.stage.fast_points > 0;
    if (verdict.fast == Status::not_run) return counts ? ", not timed" : "";
    const double share = result.fast_share();
    std::string mark = share == 1 ? ", fast" : share == 0 ? ", not fast" : ", partly fast";
    if (verdict.times) mark += " (" + kit::format_fixed(verdict.times->ratio(), 2) + "x the baseline's time)";
    return mark;
}

std::string why_not_timed(const Result& result, const Check& request) {
    if (!result.stage.fast) return "this stage is not timed";
    if (result.verdict.correct != Status::passed) return "Correct comes first";
    const bool has_gpu = result.verdict.ran_on_gpu || request.settings.gpu;
    return has_gpu ? result.verdict.fast_note : "it needs a GPU";
}

std::string fast_json(const Result& result) {
    const auto& [rule, times] = std::tie(result.stage.fast, result.verdict.times);
    if (!rule) return json::null;
    return json::object({{"yardstick", json::string(rule->baseline)},
                         {"full_ratio", json::number(rule->full)},
                         {"none_ratio", json::number(rule->none)},
                         {"max_points", std::to_string(result.stage.fast_points)},
                         {"seconds", times ? json::number(times->stage) : json::null},
                         {"yardstick_seconds", times ? json::number(times->baseline) : json::null},
                         {"share", json::number(result.fast_share())},
                         {"message", json::string(os::printable(result.verdict.fast_note))}});
}

std::string marks_of(const Result& result, const Check& request) {
    const judge::Verdict& verdict = result.verdict;
    if (verdict.correct != Status::passed) return "";
    std::string marks = "  correct";
    if (verdict.efficient != Status::not_run)
        marks += verdict.efficient == Status::passed ? ", efficient" : ", not efficient";
    marks += fast_mark(result);
    if (result.stage.simulator_only) marks += "; simulator only";
    if (verdict.needs_newer_gpu) marks += "; simulator only, since " + verdict.fast_note;
    if (request.every_variant && result.stage.varies() && verdict.status() == Status::passed)
        marks += "; " + std::to_string(result.variants_solved.size()) +
                 " variants solved, each failing as the next";
    return marks + (verdict.ran_on_gpu ? "; ran on the GPU too" : "");
}

/// A line for each lab's variant.
std::string variants_in(const std::vector<Result>& results, const Check& request) {
    std::string text;
    std::string lab;
    for (const Result& result : results) {
        const Stage& stage = result.stage;
        if (request.every_variant || !stage.varies() || std::exchange(lab, stage.lab) == stage.lab) continue;
        text += "Variant of " + lab + ": " + stage.variant.name + " (" + stage.variant.title + ")\n";
    }
    if (!text.empty() && request.student.empty() && !request.variant_named) text += without_id;
    return text;
}

std::string asides(const Result& result) {
    const judge::Verdict& verdict = result.verdict;
    std::string text;
    if (verdict.ran_on_gpu && verdict.fast != Status::passed && !verdict.fast_note.empty()) {
        text += std::string("\n  Fast") +
                (result.stage.fast_points > 0 ? "" : ", which does not count in this course") + ":\n" +
                os::indent(os::printable(verdict.fast_note), "    ");
    }
    if (!verdict.output.empty()) text += "\n  It printed:\n" + os::indent(verdict.output, "    ");
    if (!verdict.warnings.empty())
        text += "\n  The compiler warned:\n" + os::indent(verdict.warnings, "    ");
    return text;
}

std::string table(const std::vector<Result>& results, const Check& request) {
    std::size_t width = 0;
    for (const Result& result : results) width = std::max(width, result.stage.id().size());
    std::string text;
    for (const Result& result : results) {
        const Status status = result.verdict.status();
        text += paint(status, pad(word(status), 13)) + pad(result.stage.id(), width + 2) +
                std::to_string(result.points()) + "/" + std::to_string(result.stage.max_points()) +
                marks_of(result, request) + "\n";
    }
    return text;
}

bool skips_hidden_cases(const Result& result, const Check& request) {
    return result.stage.hidden_cases != judge::HiddenCases::none &&
           request.settings.hidden == judge::Hidden::skipped;
}

std::string summary(const std::vector<Result>& results, const Check& request) {
    int points = 0;
    int most = 0;
    int passed = 0;
    for (const Result& result : results) {
        points += result.points();
        most += result.stage.max_points();
        passed += result.verdict.status() == Status::passed ? 1 : 0;
    }
    std::string text = std::to_string(passed) + " of " + std::to_string(results.size()) + " passed, " +
                       std::to_string(points) + " of " + std::to_string(most) + " points, on the simulator" +
                       (request.settings.gpu ? " and the GPU" : "") +
                       (request.student.empty() ? "" : ", for " + request.student) + ".\n";

    std::vector<std::string> unfinished;
    for (const Result& result : results) {
        if (skips_hidden_cases(result, request)) unfinished.push_back(result.stage.short_id());
    }
    if (!unfinished.empty())
        text += "The grader also has hidden cases for " + os::join(unfinished, ", ") +
                ", so a pass here is not yet the mark.\n";

    const auto next = std::find_if(results.begin(), results.end(), [](const Result& result) {
        return result.verdict.status() != Status::passed;
    });
    if (next != results.end() && next->verdict.status() == Status::not_started) {
        text += "Next: fill in the TODOs of labs/" + next->stage.lab + "/" + next->stage.file +
                ". The README.md beside it is the handout.\n";
    }
    return text;
}

std::string stage_json(const Result& result, const Check& request) {
    const judge::Verdict& verdict = result.verdict;
    std::vector<std::string> faults;
    for (const std::string& kind : verdict.faults) faults.push_back(json::string(kind));
    std::vector<std::string> solved;
    for (const std::string& name : result.variants_solved) solved.push_back(json::string(name));

    std::vector<std::pair<std::string_view, std::string>> reasons;
    if (verdict.correct == Status::not_run)
        reasons.emplace_back(
            "correct", json::string("the simulator or this machine lacks something that the stage needs"));
    if (verdict.efficient == Status::not_run) {
        reasons.emplace_back("efficient",
                             json::string(verdict.correct == Status::passed ? "this stage has no such bound"
                                                                            : "Correct comes first"));
    }
    if (verdict.fast == Status::not_run)
        reasons.emplace_back("fast", json::string(why_not_timed(result, request)));

    return json::object({
        {"lab", json::string(result.stage.lab)},
        {"stage", json::string(result.stage.name)},
        {"status", json::string(word(verdict.status()))},
        {"marks", json::object({{"correct", json::string(word(verdict.correct))},
                                {"efficient", json::string(word(verdict.efficient))},
                                {"fast", json::string(word(verdict.fast))}})},
        {"not_run_because", json::object(reasons)},
        {"fast", fast_json(result)},
        {"points", std::to_string(result.points())},
        {"max_points", std::to_string(result.stage.max_points())},
        {"message", json::string(os::printable(verdict.message))},
        {"case", json::string(verdict.where)},
        {"faults", json::array(faults)},
        {"output", json::string(verdict.output)},
        {"warnings", json::string(verdict.warnings)},
        {"ran_on_gpu", json::boolean(verdict.ran_on_gpu)},
        {"simulator_only", json::boolean(result.stage.simulator_only)},
        {"hidden_cases", json::boolean(result.stage.hidden_cases != judge::HiddenCases::none)},
        {"variant", result.stage.varies() ? json::string(result.stage.variant.name) : json::null},
        {"variants_solved", json::array(solved)},
    });
}

}  // namespace

std::string explain(const Result& result, const Check& request) {
    const judge::Verdict& verdict = result.verdict;
    const Status status = verdict.status();
    const std::string seed = std::to_string(request.settings.seed);
    const std::string id = result.stage.short_id();

    std::string text = paint(status, status == Status::failed  ? "FAILED"
                                     : status == Status::error ? "ERROR"
                                                               : "NOT RUN") +
                       " " + result.stage.id();
    const std::string& variant = result.stage.variant.name;
    if (result.stage.varies()) text += ", variant " + variant;
    if (!verdict.where.empty()) text += "   " + verdict.where + ", seed " + seed;
    text += "\n\n" + os::indent(os::printable(verdict.message), "  ") + asides(result) + "\n";
    if (status == Status::error)
        return text + "  This is no verdict on your work, and costs no mark. Try `./lab doctor`.\n";
    const bool named = result.stage.varies() && (request.solutions || request.variant_named);
    const bool is_own_run = !request.solutions && !named && request.settings.hidden == judge::Hidden::skipped;
    if (is_own_run && status == Status::failed && !verdict.faults.empty() &&
        result.stage.rules.kind != judge::Kind::host)
        text += "  step through it: ./lab debug " + id + " --seed " + seed + "\n";
    return text + "  again: ./lab check " + id +
           (request.solutions                                 ? " --solutions"
            : request.settings.hidden == judge::Hidden::shown ? " --hidden"
                                                              : "") +
           (named ? " --variant " + variant : "") + " --seed " + seed + "        hint: ./lab hint " + id +
           "\n";
}

std::string to_text(const std::vector<Result>& results, const Check& request) {
    std::string text;
    std::string last_error;
    for (const Result& result : results) {
        const Status status = result.verdict.status();
        if (status == Status::not_started) continue;
        if (status == Status::error &&
            std::exchange(last_error, result.verdict.message) == result.verdict.message)
            continue;

        if (status != Status::passed) {
            text += explain(result, request) + "\n";
        } else if (const std::string aside = asides(result); !aside.empty()) {
            text += paint(status, "PASSED") + " " + result.stage.id() + "\n" + aside + "\n";
        }
    }
    return text + table(results, request) + "\n" + variants_in(results, request) + summary(results, request);
}

std::string to_json(const std::vector<Result>& results, const Check& request) {
    std::vector<std::string> stages;
    for (const Result& result : results) stages.push_back(stage_json(result, request));
    return json::object({{"format", "1"},
                         {"backend", json::string(request.settings.gpu ? "gpu" : "cpu")},
                         {"seed", std::to_string(request.settings.seed)},
                         {"student", request.student.empty() ? json::null : json::string(request.student)},
                         {"stages", json::array(stages)}});
}

}  // namespace kernelab::course
