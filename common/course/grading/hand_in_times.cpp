#include "course/grading/hand_in_times.hpp"

#include <algorithm>

#include "course/grading/groups.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace {

const exchange::Titles time_titles = {"handed in",
                                      "submitted at",
                                      "submitted",
                                      "submission time",
                                      "submission date",
                                      "last modified (submission)",
                                      "timestamp",
                                      "time",
                                      "date"};

/// The attempt's author's, or else those of the author's group.
std::set<Instant> listed_for(const Team& team, const Attempt& attempt, const ListedTimes& listed) {
    std::set<Instant> times;
    for (const Student* member : team) {
        auto found = listed.find({member->id, attempt.lab});
        if (found == listed.end()) found = listed.find({member->id, ""});
        if (found == listed.end()) continue;
        if (member->id == attempt.student) return found->second;
        times.insert(found->second.begin(), found->second.end());
    }
    return times;
}

bool has_held_file(const Attempt& attempt) {
    return std::ranges::any_of(attempt.files, [](const StageFile& file) { return !file.held.empty(); });
}

/// Leaves out the times that are those of the team's other attempts.
std::set<Instant> times_for(const Run& run, const Attempt& attempt, const std::set<int>& arrived,
                            const Timing& timing) {
    const Team team = team_of(run, attempt);
    const std::set<Instant> all = listed_for(team, attempt, timing.listed);
    std::set<Instant> times = all;
    bool may_repeat = timing.is_exact || timing.corrects;
    for (const Attempt* other : attempts_of(run, team, attempt.lab)) {
        if (!arrived.contains(other->number)) {
            if (other->times.size() != 1 || times.erase(stored_time(other->times.front())) == 0) continue;
            may_repeat = may_repeat || has_held_file(*other);  // the instructor has mended that submission
        } else if (other->owner.label() == attempt.owner.label() && other->owner.late != attempt.owner.late &&
                   !all.empty()) {
            if (attempt.owner.late) return {*all.rbegin()};
            return all.size() > 1 ? std::set{*all.begin()} : std::set<Instant>();
        }
    }
    return times.empty() && may_repeat ? all : times;
}

void give_time(Attempt& attempt, const std::set<Instant>& times, const Timing& timing,
               const std::string& zone) {
    const bool is_known = attempt.times.size() == 1 && !timing.corrects;
    if (is_known && !times.empty() && *times.rbegin() >= stored_time(attempt.times.front())) {
        const std::string note = "The same files were listed at " +
                                 show_time(format_time(*times.rbegin()), zone) +
                                 " too. The earlier time counts.";
        if (!times.contains(stored_time(attempt.times.front())) &&
            std::ranges::count(attempt.notes, note) == 0)
            attempt.notes.push_back(note);
    } else if (!times.empty()) {
        attempt.times.clear();
        for (const Instant time : times) attempt.times.push_back(format_time(time));
        if (is_known) attempt.times = {attempt.times.back()};
        if (timing.corrects) attempt.on_time = false;
    } else if (attempt.times.empty() && !attempt.owner.late) {
        attempt.on_time = attempt.on_time || timing.on_time || attempt.owner.is_canvas();
    }
}

}  // namespace

ListedTimes read_times(const std::filesystem::path& file, const std::string& encoding,
                       const course::Course& course, Run& run) {
    exchange::Titles known = exchange::roster_titles();
    known.insert(known.end(), time_titles.begin(), time_titles.end());
    const exchange::Sheet sheet = exchange::read_sheet(file, known, encoding);
    const std::optional<std::size_t> time_column = sheet.column(time_titles);
    const std::optional<std::size_t> lab_column = sheet.column({"lab"});
    if (!time_column)
        throw std::runtime_error(sheet.name + " has no column of times. Give one of these titles to it: " +
                                 os::join(time_titles, ", ") + ".");

    TimeHints hints;
    for (const GradedLab& lab : run.labs) {
        if (!lab.deadline.empty()) hints.near = stored_time(lab.deadline);
    }
    std::vector<std::string> texts;
    for (const exchange::Row& row : sheet.rows) texts.push_back(row.text(time_column));
    hints.order = common_order(texts, hints.near);

    const exchange::Roster roster = run.roster();
    const exchange::Roster rows = exchange::people_in(sheet);
    for (const std::string& problem : rows.problems) run.unmatched.push_back({"the times", problem});
    ListedTimes listed;
    for (const exchange::Person& person : rows.people) {
        const exchange::Row& row = *std::ranges::find(sheet.rows, person.row, &exchange::Row::number);
        const std::string time = row.text(time_column);
        if (time.empty() || time == "-") continue;
        exchange::People found = roster.identify(person, true);
        if (found.size() > 1) found.clear();
        for (const exchange::Person& member : roster.people) {  // a row may name a group
            if (!member.group.empty() && member.group == person.id) found.push_back(&member);
        }
        if (found.empty())
            run.unmatched.push_back(
                {sheet.place(row), "The time for " + person.id + " fits no single student."});
        try {
            const std::string lab = row.text(lab_column).empty() ? "" : course.lab(row.text(lab_column)).name;
            for (const exchange::Person* student : found)
                listed[{student->id, lab}].insert(parse_time(time, course.policy().time_zone, hints));
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(sheet.place(row) + ": " + error.what());
        }
    }
    return listed;
}

void give_times(Run& run, const std::set<int>& numbers, const Timing& timing) {
    for (const auto& [whose, times] : timing.listed) {
        if (whose.second.empty() || std::ranges::count(run.labs, whose.second, &GradedLab::name) > 0)
            std::ranges::find(run.students, whose.first, &Student::id)->has_listed_time = true;
    }
    for (Attempt& attempt : run.attempts) {
        if (numbers.contains(attempt.number))
            give_time(attempt, times_for(run, attempt, numbers, timing), timing, run.time_zone);
    }
}

}  // namespace kernelab::grading
