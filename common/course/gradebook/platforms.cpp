#include "course/gradebook/platforms.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <stdexcept>

#include "course/course.hpp"
#include "course/exchange/encoding.hpp"
#include "course/exchange/roster.hpp"
#include "os/names.hpp"
#include "os/text.hpp"

namespace kernelab::gradebook {

using exchange::fold;
using exchange::Sheet;

namespace {

/// "Assignment: Lab_03 (Real)" gives " assignment lab 3 real ".
std::string spaced_words(const std::string& title) {
    std::string words = " ";
    for (const unsigned char letter : fold(title) + " ") {
        const bool digit = std::isdigit(letter) != 0;
        const bool sign = letter < 128 && std::isalnum(letter) == 0;
        const bool after_digit = std::isdigit(static_cast<unsigned char>(words.back())) != 0;
        if ((sign || digit != after_digit) && !words.ends_with(' ')) words += ' ';
        if (!sign && !(letter == '0' && words.ends_with(' '))) words += static_cast<char>(letter);
    }
    return words;
}

/// Without the "(1234)" or "(Real)" that the platform adds.
std::string bare_title(const std::string& title) {
    const std::string text = exchange::tidy(title);
    return text.ends_with(')') ? exchange::tidy(text.substr(0, text.rfind('('))) : text;
}

class Filler {
public:
    Filler(const Term& term, const Filling& filling)
        : term_(term),
          filling_(filling),
          sheet_(exchange::read_sheet(filling.gradebook, exchange::roster_titles())),
          roster_(exchange::people_in(sheet_)) {
        const bool from_canvas =
            sheet_.column({"Section"}) && sheet_.column({"ID"}) && sheet_.column({"Student", "LastName"});
        if (from_canvas != canvas()) {
            throw std::runtime_error(sheet_.name + (from_canvas
                                                        ? " is from Canvas. Use --to canvas."
                                                        : " is not Canvas's export, which has the columns "
                                                          "Student, ID and Section."));
        }
        for (exchange::Row& row : sheet_.rows) {
            rows_[row.number] = &row;
            if (std::ranges::count(row.cells, "points possible", fold) > 0) points_row_ = &row;
        }
        result_.notes = roster_.problems;
    }

    Filled fill() {
        const std::map<std::size_t, std::size_t> chosen = chosen_columns();
        const std::map<int, const TermStudent*> owners = match_rows();
        std::map<std::size_t, std::string> used;
        for (std::size_t lab = 0; lab < term_.labs.size(); ++lab) {
            const std::size_t column = chosen.contains(lab) ? chosen.at(lab) : column_for(term_.labs[lab]);
            if (!used.emplace(column, term_.labs[lab].name).second) {
                throw std::runtime_error("both " + used[column] + " and " + term_.labs[lab].name +
                                         " would go to '" + sheet_.header[column] +
                                         "'. Choose with --column LAB=TITLE.");
            }
            fill_column(lab, column, owners);
        }
        std::vector<exchange::Cells> rows = {sheet_.header};
        for (const exchange::Row& row : sheet_.rows) rows.push_back(row.cells);
        result_.csv = exchange::to_csv(rows, canvas() && sheet_.separator != ';' ? ',' : sheet_.separator);
        return result_;
    }

private:
    bool canvas() const { return filling_.platform == Platform::canvas; }

    /// Not a student's details, a total, or Moodle's other views of a mark.
    bool takes_points(std::size_t column) const {
        const std::string title = fold(sheet_.header[column]);
        if (points_row_ != nullptr && fold(points_row_->cells[column]).find("read only") != std::string::npos)
            return false;
        for (const char* ending : {"(feedback)", "(percentage)", "(letter)", "total (real)", "current score",
                                   "final score", "current points", "final points"}) {
            if (title.ends_with(ending)) return false;
        }
        return std::ranges::none_of(exchange::roster_titles(),
                                    [&](const std::string& known) { return fold(known) == title; });
    }

    std::size_t column_titled(const std::string& typed) const {
        std::vector<std::size_t> exact;
        std::vector<std::size_t> bare;
        std::vector<std::string> titles;
        for (std::size_t i = 0; i < sheet_.header.size(); ++i) {
            if (!takes_points(i)) continue;
            titles.push_back(sheet_.header[i]);
            if (fold(sheet_.header[i]) == fold(typed)) exact.push_back(i);
            if (fold(bare_title(sheet_.header[i])) == fold(typed)) bare.push_back(i);
        }
        const std::vector<std::size_t>& found = exact.empty() ? bare : exact;
        if (found.size() != 1)
            throw std::runtime_error(os::unknown_name("column of " + sheet_.name, typed, titles));
        return found.front();
    }

    /// By lab.
    std::map<std::size_t, std::size_t> chosen_columns() const {
        std::map<std::size_t, std::size_t> chosen;
        for (const std::string& typed : filling_.columns) {
            const std::size_t sign = typed.find('=');
            const std::string wanted = sign == std::string::npos ? "" : typed.substr(0, sign);
            const auto lab = std::ranges::find_if(
                term_.labs, [&](const TermLab& one) { return course::means_lab(wanted, one.name); });
            if (lab != term_.labs.end()) {
                chosen[lab - term_.labs.begin()] = column_titled(typed.substr(sign + 1));
            } else if (term_.labs.size() == 1) {
                chosen[0] = column_titled(typed);
            } else {
                throw std::runtime_error("--column '" + typed +
                                         "' names no lab of these runs. Write LAB=TITLE.");
            }
        }
        return chosen;
    }

    /// Moodle's grading worksheet is of one assignment, and says what it is out of in each row.
    bool is_worksheet() const {
        return !canvas() && sheet_.column({"Grade"}) && sheet_.column({"Maximum Grade"});
    }

    std::size_t column_for(const TermLab& lab) {
        if (is_worksheet()) return *sheet_.column({"Grade"});
        std::vector<std::string> titles;
        std::size_t found = 0;
        for (std::size_t i = 0; i < sheet_.header.size(); ++i) {
            const std::string title = bare_title(sheet_.header[i]);
            const std::string words = spaced_words(title);
            const std::string own_name =
                spaced_words(title.substr(title.find(':') + 1));  // after "Assignment:"
            const bool matches =
                words.find(spaced_words(lab.name)) != std::string::npos ||
                words.find(spaced_words("lab " + lab.name.substr(0, 2))) != std::string::npos ||
                words == spaced_words(lab.title) ||
                (words.starts_with(" assignment ") && own_name == spaced_words(lab.title));
            if (!matches || !takes_points(i)) continue;
            titles.push_back("'" + sheet_.header[i] + "'");
            found = i;
        }
        if (titles.size() > 1) {
            throw std::runtime_error(lab.name + " could go to " + os::join(titles, " or ") +
                                     ". Choose with --column " + lab.name + "=TITLE.");
        }
        return titles.empty() ? add_column(lab) : found;
    }

    std::size_t add_column(const TermLab& lab) {
        sheet_.header.push_back("Lab " + lab.name.substr(0, 2) + ": " + lab.title);
        for (exchange::Row& row : sheet_.rows) row.cells.emplace_back();
        if (points_row_ != nullptr) points_row_->cells.back() = show(filling_.out_of.value_or(lab.out_of()));
        result_.notes.push_back("No column is named after " + lab.name +
                                ", so one is added, which the import will offer to create. To fill one that "
                                "exists, give --column " +
                                lab.name + "=TITLE.");
        return sheet_.header.size() - 1;
    }

    std::vector<const exchange::Person*> candidates(const grading::Student& student) const {
        for (const std::string& key : {student.id, student.email}) {
            if (std::vector<const exchange::Person*> found = roster_.find(key); !found.empty()) return found;
        }
        std::vector<const exchange::Person*> found;
        if (!canvas() || student.platform_id.empty()) return found;
        const std::optional<std::size_t> numbers = sheet_.column({"ID"});
        for (const exchange::Person& person : roster_.people) {
            if (rows_.at(person.row)->text(numbers) == student.platform_id) found.push_back(&person);
        }
        return found;
    }

    /// By the row's number.
    std::map<int, const TermStudent*> match_rows() {
        std::map<int, std::vector<const TermStudent*>> claims;
        for (const TermStudent& student : term_.students) {
            const std::vector<const exchange::Person*> found = candidates(student.who);
            if (found.size() == 1) {
                claims[found.front()->row].push_back(&student);
            } else {
                result_.problems.push_back(label(student.who) + " has " +
                                           (found.empty() ? "no row" : "several rows") + " in " +
                                           sheet_.name + ", and gets no mark.");
            }
        }
        std::map<int, const TermStudent*> owners;
        for (const exchange::Person& person : roster_.people) {
            const std::vector<const TermStudent*>& students = claims[person.row];
            const std::string place =
                sheet_.place(*rows_.at(person.row)) + ", " + label({person.id, person.name});
            if (students.size() == 1) {
                owners[person.row] = students.front();
            } else if (students.empty()) {
                result_.notes.push_back(place + ", has no graded work, and is left as it was.");
            } else {
                result_.problems.push_back(place + ", fits both " + students[0]->who.id + " and " +
                                           students[1]->who.id + ", and is left as it was.");
            }
        }
        return owners;
    }

    /// What the column is out of, if the instructor or the file says.
    std::optional<double> maximum_of(std::size_t column) const {
        if (filling_.out_of) return filling_.out_of;
        std::optional<double> stated;
        if (points_row_ != nullptr) {
            stated = exchange::read_number(points_row_->cells[column], sheet_.place(*points_row_));
        } else if (is_worksheet() && !sheet_.rows.empty()) {
            stated = exchange::read_number(sheet_.rows[0].text(sheet_.column({"Maximum Grade"})),
                                           sheet_.place(sheet_.rows[0]));
        }
        return stated > 0 ? stated : std::nullopt;
    }

    void fill_column(std::size_t index, std::size_t column, const std::map<int, const TermStudent*>& owners) {
        const TermLab& lab = term_.labs[index];
        const std::optional<double> maximum = maximum_of(column);
        const double scale = maximum.value_or(lab.out_of());
        int count = 0;
        for (const auto& [number, student] : owners) {
            const std::optional<Entry>& entry = student->labs[index];
            std::string& cell = rows_.at(number)->cells[column];
            if (!entry || !entry->score.total()) continue;
            if (fold(cell) == "ex") {
                result_.notes.push_back(label(student->who) + " is excused from " + lab.name +
                                        ", and stays so.");
                continue;
            }
            cell = show(lab.out_of() > 0 ? *entry->score.total() * scale / lab.out_of() : 0);
            ++count;
        }
        result_.notes.push_back(lab.name + ": " + std::to_string(count) + " marks in '" +
                                sheet_.header[column] + "', out of " + show(scale) +
                                (scale == lab.out_of() ? "." : " (scaled from " + show(lab.out_of()) + ")."));
        if (!maximum)
            result_.notes.back() += " The file states no maximum: if it is another, give --out-of N.";
    }

    const Term& term_;
    const Filling& filling_;
    Sheet sheet_;
    exchange::Roster roster_;
    std::map<int, exchange::Row*> rows_;
    exchange::Row* points_row_ = nullptr;
    Filled result_;
};

}  // namespace

Filled fill_gradebook(const Term& term, const Filling& filling) { return Filler(term, filling).fill(); }

}  // namespace kernelab::gradebook
