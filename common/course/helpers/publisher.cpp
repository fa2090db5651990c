// kernelab-publisher: the work of `lab release`, `update`, `submit`, `export` and `bundle`.

#include <iostream>

#include "course/gradebook/autograders.hpp"
#include "course/gradebook/exports.hpp"
#include "course/gradebook/moodle_feedback.hpp"
#include "course/gradebook/pages.hpp"
#include "course/gradebook/platforms.hpp"
#include "course/release/bundle.hpp"
#include "course/release/submit.hpp"
#include "course/release/update.hpp"
#include "options/handover.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::publishing {
namespace {

namespace fs = std::filesystem;
using options::Arguments;

void tell(const std::string& prefix, const std::vector<std::string>& sentences) {
    for (const std::string& sentence : sentences) std::cerr << prefix << os::printable(sentence) << '\n';
}

void announce(const release::Draft& draft, const std::string& out) {
    tell("note: ", draft.notes);
    std::cout << "Wrote " << out << ": release " << draft.release.stamp.id << ", with "
              << os::join(draft.labs, ", ") << ".\n";
}

int make_release(const Arguments& arguments) {
    const course::Course course;
    const release::Draft draft = release::draft_release(course, {KERNELAB_SOURCE, arguments.all("--lab")});
    release::write_release(course, draft.release, arguments.text("DIR"));
    announce(draft, arguments.text("DIR"));
    return 0;
}

int make_bundle(const Arguments& arguments) {
    const release::Bundling bundling = {arguments.text("PLATFORM"),
                                        {KERNELAB_SOURCE, arguments.all("--lab")},
                                        arguments.text("--id", "email")};
    announce(release::write_bundle(course::Course(), bundling, arguments.text("--out")),
             arguments.text("--out"));
    std::cout << (bundling.platform == "gradescope"
                      ? "Upload it under Configure Autograder. Students must use their " + bundling.id +
                            " as their id.\n"
                      : "Its files go in CLASSROOM/autograders/ASSIGNMENT/ of your classroom50 repository. "
                        "Students "
                        "must use their GitHub name as their id.\n");
    return 0;
}

int take_update(const Arguments& arguments) {
    std::cout << os::printable(
        release::update(course::Course::default_root(), arguments.text("RELEASE"), arguments.has("--older")));
    return 0;
}

int pack_work(const Arguments& arguments) {
    const std::vector<std::string> extras = arguments.all("--add");
    std::cout << release::submit(
        course::Course(), {arguments.all("LAB"), arguments.text("--out"), {extras.begin(), extras.end()}});
    return 0;
}

void refuse_to_overwrite(const fs::path& out, const fs::path& input) {
    if (fs::weakly_canonical(fs::absolute(out)) == fs::weakly_canonical(fs::absolute(input)))
        throw std::runtime_error("--out would overwrite " + input.string() + ". Give it a file of its own.");
}

void add_remarks(const gradebook::Remarks& remarks, gradebook::Term& term) {
    term.notes.insert(term.notes.end(), remarks.notes.begin(), remarks.notes.end());
    term.problems.insert(term.problems.end(), remarks.problems.begin(), remarks.problems.end());
}

std::string render(const Arguments& arguments, gradebook::Term& term) {
    const std::string format = arguments.text("--to");
    if (format == "csv") return gradebook::stages_csv(term);
    if (format == "term") return gradebook::term_csv(term);
    if (format == "junit") return gradebook::junit_xml(term);
    if (format == "gradescope") return gradebook::gradescope_results(term);
    if (format == "classroom") return gradebook::classroom_results(term);

    refuse_to_overwrite(arguments.text("--out"), arguments.text("--gradebook"));
    const gradebook::Filled filled = gradebook::fill_gradebook(
        term, {format == "canvas" ? gradebook::Platform::canvas : gradebook::Platform::moodle,
               arguments.text("--gradebook"), arguments.all("--column"), arguments.real("--out-of"),
               arguments.text("--encoding"), arguments.all("--replace"), arguments.has("--replace-all")});
    for (const auto& [folder, ledger] : filled.ledgers) gradebook::write_ledger(folder, ledger);
    add_remarks(filled, term);
    return filled.csv;
}

int export_marks(const Arguments& arguments) {
    const fs::path out = arguments.text("--out");
    std::vector<gradebook::Book> books;
    for (const fs::path folder : arguments.all("RUN")) {
        for (const char* name : {"marks.csv", "run.json", "plan.json", "exported.json"})
            refuse_to_overwrite(out, folder / name);
        books.push_back(gradebook::read_book(folder, arguments.text("--encoding")));
        if (gradebook::pages_are_stale(folder)) gradebook::write_pages(course::Course(), books.back());
    }
    gradebook::Term term = gradebook::make_term(books);
    if (arguments.text("--to") == "moodle-feedback") {
        gradebook::Remarks remarks;
        exchange::write_zip(out, gradebook::moodle_feedback(books.front(), remarks));
        add_remarks(remarks, term);
    } else {
        os::write_file(fs::absolute(out), render(arguments, term));
    }

    tell("note: ", term.notes);
    tell("NOT FINAL: ", term.problems);
    std::cerr << "Wrote " << out.string() << ". Students: " << term.students.size() << ".\n";
    return term.problems.empty() ? 0 : 1;
}

int run_publisher(const Arguments& arguments) {
    const std::string command = arguments.text("COMMAND");
    if (command == "release") return make_release(arguments);
    if (command == "bundle") return make_bundle(arguments);
    if (command == "update") return take_update(arguments);
    if (command == "submit") return pack_work(arguments);
    if (command == "export") return export_marks(arguments);
    throw std::runtime_error("run this through ./lab.");
}

}  // namespace
}  // namespace kernelab::publishing

int main(int count, char** words) {
    return kernelab::options::run_with_pairs(count, words, kernelab::publishing::run_publisher);
}
