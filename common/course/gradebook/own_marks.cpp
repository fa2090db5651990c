#include "course/gradebook/own_marks.hpp"

#include <algorithm>
#include <stdexcept>

#include "course/course.hpp"
#include "course/exchange/encoding.hpp"
#include "course/exchange/roster.hpp"
#include "os/names.hpp"
#include "os/text.hpp"

namespace kernelab::gradebook {

using exchange::Row;
using exchange::write_number;

namespace {

const exchange::Titles own_titles = {"student", "name", "lab", "item", "points", "out_of", "reason"};

std::string plain_name(const std::string& typed) {
    return os::replace_all(os::replace_all(exchange::fold(typed), "_", "-"), " ", "-");
}

const grading::GradedStage* stage_named(const grading::GradedLab& lab, const std::string& name) {
    const auto found = std::ranges::find(lab.stages, name, &grading::GradedStage::name);
    return found != lab.stages.end() ? &*found : nullptr;
}

class OwnMarksReader {
public:
    OwnMarksReader(const std::filesystem::path& file, const grading::Run& run)
        : run_(run), sheet_(exchange::read_sheet(file, own_titles)) {
        sheet_.name = file.filename();  // the students' pages quote it
        for (const char* title : {"student", "item", "points"}) {
            if (!sheet_.column({title})) {
                throw std::runtime_error(file.string() + " has no column '" + title + "'. Its columns are " +
                                         os::join(own_titles, ", ") + ".");
            }
        }
        for (const std::string& title : own_titles) columns_[title] = sheet_.column({title});
        for (const grading::Student& student : run.students) {
            roster_.people.push_back({.id = student.id, .name = student.name});
            // A spreadsheet that saves this file drops a number's leading zeros.
            if (const std::size_t digit = student.id.find_first_not_of('0'); digit != std::string::npos)
                roster_.people.back().aliases.push_back(student.id.substr(digit));
            if (!student.email.empty()) roster_.people.back().aliases.push_back(student.email);
        }
    }

    OwnMarks read() {
        own_.note = sheet_.note;
        std::vector<std::pair<const Row*, const grading::GradedLab*>> filled;
        for (const Row& row : sheet_.rows) {
            if (cell(row, "points").empty() && cell(row, "out_of").empty()) continue;
            try {
                const grading::GradedLab& lab = lab_of(row);
                if (!cell(row, "points").empty()) filled.emplace_back(&row, &lab);
                declare_item(row, lab);
            } catch (const std::runtime_error& error) {
                own_.problems.emplace_back(error.what());
            }
        }
        for (const auto& [row, lab] : filled) take(*row, *lab);
        return own_;
    }

private:
    std::string cell(const Row& row, const std::string& title) const { return row.text(columns_.at(title)); }

    [[noreturn]] void fail(const Row& row, const std::string& problem) const {
        throw std::runtime_error(sheet_.place(row) + ": " + problem);
    }

    const grading::GradedLab& lab_of(const Row& row) const {
        const std::string typed = plain_name(cell(row, "lab"));
        std::vector<std::string> names;
        for (const grading::GradedLab& lab : run_.labs) {
            if (course::means_lab(typed, lab.name) || (typed.empty() && run_.labs.size() == 1)) return lab;
            names.push_back(lab.name);
        }
        fail(row, os::unknown_name("lab of this run", typed, names));
    }

    void declare_item(const Row& row, const grading::GradedLab& lab) {
        const std::string name = plain_name(cell(row, "item"));
        if (stage_named(lab, name) != nullptr || name == late_item || name == adjustment_item) return;
        const std::optional<double> out_of = exchange::read_number(cell(row, "out_of"), sheet_.place(row));
        if (!out_of) return;
        if (name.empty() || *out_of <= 0) fail(row, "an item needs a name, and an out_of above 0.");
        std::vector<Item>& items = own_.items[lab.name];
        if (std::ranges::count(items, name, &Item::name) == 0) items.push_back({name, *out_of});
    }

    double most_for(const Row& row, const grading::GradedLab& lab, const std::string& name) {
        if (const grading::GradedStage* stage = stage_named(lab, name)) return stage->max_points();
        if (name == late_item) return 100;
        std::vector<std::string> names = {late_item, adjustment_item};
        for (const Item& item : own_.items[lab.name]) {
            if (item.name == name) return item.out_of;
            names.push_back(item.name);
        }
        for (const grading::GradedStage& stage : lab.stages) names.push_back(stage.name);
        fail(row, os::unknown_name("item", name, names) + " A new item needs its out_of in one row.");
    }

    void add_mark(const Row& row, const grading::GradedLab& lab, OwnMarks::OfWork& work) {
        const std::string name = plain_name(cell(row, "item"));
        const OwnMark mark = {exchange::read_number(cell(row, "points"), sheet_.place(row)).value_or(0),
                              cell(row, "reason")};
        if (mark.reason.empty() &&
            (stage_named(lab, name) != nullptr || name == late_item || name == adjustment_item))
            fail(row, "a change to a mark needs a reason, which the student will read.");
        if (name == adjustment_item) return work.adjustments.push_back(mark);

        const double most = most_for(row, lab, name);
        if (exchange::read_number(cell(row, "out_of"), sheet_.place(row)).value_or(most) != most)
            fail(row, name + " is out of " + write_number(most) + ", not " + cell(row, "out_of") + ".");
        if (mark.points < 0 || mark.points > most)
            fail(row, name + " takes 0 to " + write_number(most) + ", not " + cell(row, "points") + ".");
        const auto [earlier, added] = work.marks.emplace(name, mark);
        if (!added && earlier->second.points != mark.points)
            fail(row, "an earlier row gives other points for " + name + ". Delete one.");
    }

    void take(const Row& row, const grading::GradedLab& lab) {
        const std::vector<const exchange::Person*> found = roster_.find(cell(row, "student"));
        if (found.size() != 1) {
            own_.problems.push_back(sheet_.place(row) + ": " + (found.empty() ? "no" : "more than one") +
                                    " student of this run is '" + cell(row, "student") + "'.");
            return;
        }
        OwnMarks::OfWork& work = own_.works[{found.front()->id, lab.name}];
        try {
            add_mark(row, lab, work);
        } catch (const std::runtime_error& error) {
            work.faults.emplace_back(error.what());
        }
    }

    const grading::Run& run_;
    exchange::Sheet sheet_;
    std::map<std::string, std::optional<std::size_t>> columns_;
    exchange::Roster roster_;
    OwnMarks own_;
};

}  // namespace

bool handed_in(const grading::Work& work) {
    return work.is_held() || std::ranges::any_of(work.marks, [](const grading::Mark& mark) {
               return !mark.source.empty() && mark.verdict.status() != judge::Status::not_started;
           });
}

OwnMarks read_own_marks(const std::filesystem::path& file, const grading::Run& run) {
    return std::filesystem::exists(file) ? OwnMarksReader(file, run).read() : OwnMarks();
}

std::string blank_own_marks(const grading::Run& run) {
    std::vector<exchange::Cells> rows = {own_titles};
    for (const grading::Student& student : run.students) {
        for (const grading::Work& work : student.labs) {
            const auto add = [&](const std::string& item) {
                rows.push_back({exchange::as_text(student.id), exchange::as_text(student.name), work.lab,
                                item, "", "", ""});
            };
            for (const grading::Mark& mark : work.marks) {
                if (!mark.held.empty()) add(mark.stage.substr(mark.stage.find(':') + 1));
            }
            if (!work.held.empty()) add(late_item);
            if (handed_in(work)) add("report");
        }
    }
    return "\xEF\xBB\xBF" + exchange::to_csv(rows);  // without the mark, Excel takes it for a code page
}

}  // namespace kernelab::gradebook
