#include "course/grading/attempts.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "course/exchange/encoding.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace {

/// Without any path, since those change with the names of folders.
std::string contents_of(const Attempt& attempt) {
    std::string contents = attempt.lab;
    for (const StageFile& file : attempt.files) {
        if (!file.is_work()) continue;
        contents +=
            '\n' + os::join({file.stage, file.digest, file.problem, file.held.empty() ? "" : "held"}, " ");
        for (const KeptFile& header : file.headers) contents += ' ' + header.digest;
    }
    std::set<std::string> attached;
    for (const KeptFile& file : attempt.attachments) attached.insert(file.digest);
    return contents + '\n' + os::join({attached.begin(), attached.end()}, " ");
}

std::string identity_of(const Attempt& attempt) {
    return attempt.owner.label() + (attempt.owner.late ? "\nlate\n" : "\n") + contents_of(attempt);
}

}  // namespace

std::set<int> add_attempts(Run& run, const std::vector<Attempt>& arrivals) {
    std::map<std::string, std::size_t> known;
    for (std::size_t i = 0; i < run.attempts.size(); ++i) known[identity_of(run.attempts[i])] = i;

    std::set<int> numbers;
    for (const Attempt& arrival : arrivals) {
        const auto [entry, is_new] = known.try_emplace(identity_of(arrival), run.attempts.size());
        if (is_new) {
            const int number = run.attempts.empty() ? 1 : run.attempts.back().number + 1;
            run.attempts.emplace_back(arrival).number = number;
        }
        Attempt& attempt = run.attempts[entry->second];
        attempt.files = arrival.files;  // with what today's course makes of them
        numbers.insert(attempt.number);
    }
    return numbers;
}

std::set<int> latest_attempts(const Run& run) {
    std::map<std::pair<std::string, std::string>, int> latest;
    for (const Attempt& attempt : run.attempts) {
        if (!attempt.removed) latest[{attempt.owner.label(), attempt.lab}] = attempt.number;
    }
    std::set<int> numbers;
    for (const auto& [key, number] : latest) numbers.insert(number);
    return numbers;
}

void drop_renamed(Run& run, const std::set<int>& arrived, int last_known) {
    // Each student's first attempt can stand for one, since different students may hand in the same files.
    std::set<std::string> seen;
    std::multiset<std::string> firsts;
    for (const Attempt& attempt : run.attempts) {
        if (attempt.removed || !attempt.is_matched()) continue;
        const bool is_first = seen.insert(attempt.lab + '\n' + attempt.student + '\n' + attempt.group).second;
        if (is_first && attempt.number > last_known) firsts.insert(contents_of(attempt));
    }
    for (Attempt& attempt : run.attempts) {
        if (attempt.removed || attempt.is_matched() || arrived.contains(attempt.number)) continue;
        attempt.removed = !firsts.extract(contents_of(attempt)).empty();
    }
}

std::string remove_work(Run& run, const std::string& name, int last_known) {
    const exchange::Roster roster = run.roster();
    const exchange::People students = roster.find(name);
    if (students.size() > 1)
        throw std::runtime_error("--remove: '" + name + "' fits several students. Give an id.");
    const std::string id = students.empty() ? "" : students.front()->id;

    bool found = !id.empty();
    for (Attempt& attempt : run.attempts) {
        const bool is_named = name == "attempt:" + std::to_string(attempt.number) ||
                              exchange::fold(name) == exchange::fold(attempt.owner.label()) ||
                              (", " + attempt.source + ", ").find(", " + name + ", ") != std::string::npos;
        if (id.empty() ? !is_named : attempt.student != id || attempt.number > last_known) continue;
        attempt.removed = found = true;
    }
    if (!found) {
        throw std::runtime_error("--remove: the run has no student, submission or attempt '" + name +
                                 "'. Its index.html lists them all.");
    }
    return id;
}

}  // namespace kernelab::grading
