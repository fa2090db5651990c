#include "course/gradebook/scores.hpp"

#include <algorithm>
#include <cmath>

#include "course/exchange/sheet.hpp"
#include "os/text.hpp"

namespace kernelab::gradebook {

namespace {

Score score_of(const grading::GradedLab& lab, const grading::Work& work, const std::vector<Item>& items,
               const OwnMarks::OfWork& own) {
    Score score = {.handed_in = handed_in(work),
                   .penalty = work.penalty,
                   .adjustments = own.adjustments,
                   .holds = own.faults};
    const auto add_part = [&](const std::string& name, double out_of, double points,
                              const std::string& held) {
        if (const auto given = own.marks.find(name); given != own.marks.end()) {
            score.parts.push_back({name, out_of, given->second.points, given->second.reason});
            return;
        }
        score.parts.push_back({name, out_of, held.empty() ? Points(points) : std::nullopt});
        if (!held.empty()) score.holds.push_back(name + ": " + first_line(held));
    };
    for (std::size_t i = 0; i < lab.stages.size(); ++i)
        add_part(lab.stages[i].name, lab.stages[i].max_points(), work.marks.at(i).points,
                 work.marks.at(i).held);
    for (const Item& item : items)
        add_part(item.name, item.out_of, 0, score.handed_in ? "not marked yet" : "");

    if (const auto given = own.marks.find(late_item); given != own.marks.end()) {
        score.penalty = given->second.points / 100;
        score.penalty_reason = given->second.reason;
    } else if (!work.held.empty()) {
        score.holds.push_back(late_item + (": " + work.held));
    }
    return score;
}

}  // namespace

double Score::out_of() const {
    double sum = 0;
    for (const Part& part : parts) sum += part.out_of;
    return sum;
}

double Score::earned() const {
    double sum = 0;
    for (const Part& part : parts) sum += part.points.value_or(0);
    return sum;
}

Points Score::total() const {
    if (!holds.empty()) return std::nullopt;
    double sum = earned() * (1 - penalty);
    for (const OwnMark& adjustment : adjustments) sum += adjustment.points;
    return std::max(0.0, std::round(sum * 100) / 100);
}

Book make_book(grading::Run run, const OwnMarks& own) {
    Book book = {.run = std::move(run), .problems = own.problems, .note = own.note};
    for (const grading::Student& student : book.run.students) {
        std::vector<Score>& scores = book.scores.emplace_back();
        for (std::size_t i = 0; i < book.run.labs.size(); ++i) {
            const grading::GradedLab& lab = book.run.labs[i];
            const auto items = own.items.find(lab.name);
            const auto marks = own.works.find({student.id, lab.name});
            scores.push_back(score_of(lab, student.labs.at(i),
                                      items != own.items.end() ? items->second : std::vector<Item>(),
                                      marks != own.works.end() ? marks->second : OwnMarks::OfWork()));
        }
    }
    return book;
}

Book read_book(const std::filesystem::path& folder) {
    grading::Run run = grading::read_run(folder);
    const OwnMarks own = read_own_marks(folder / "marks.csv", run);
    Book book = make_book(std::move(run), own);
    book.folder = folder;
    return book;
}

grading::Run unsettled(const Book& book) {
    grading::Run run = book.run;
    for (std::size_t student = 0; student < run.students.size(); ++student) {
        for (std::size_t lab = 0; lab < run.labs.size(); ++lab) {
            const Score& score = book.scores[student][lab];
            grading::Work& work = run.students[student].labs[lab];
            if (score.penalty_reason) work.held.clear();
            for (std::size_t stage = 0; stage < work.marks.size(); ++stage) {
                if (score.parts[stage].points) work.marks[stage].held.clear();
            }
        }
    }
    return run;
}

std::string show(const Points& points) { return points ? exchange::write_number(*points) : "held"; }

std::string show_time(const std::string& time) {
    return os::replace_all(os::replace_all(time, "T", " "), "Z", " UTC");
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string label(const grading::Student& student) {
    return student.name.empty() || student.name == student.id ? student.id
                                                              : student.name + " (" + student.id + ")";
}

}  // namespace kernelab::gradebook
