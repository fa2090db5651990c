#include "course/grading/grader.hpp"

#include <algorithm>
#include <iostream>
#include <random>

#include "course/builder.hpp"
#include "course/exchange/encoding.hpp"
#include "course/grading/judging.hpp"
#include "course/grading/lateness.hpp"
#include "course/grading/marking.hpp"
#include "course/grading/slurm.hpp"
#include "course/starters.hpp"
#include "course/variants.hpp"
#include "judge/guard.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace fs = std::filesystem;
using judge::Status;

namespace {

constexpr unsigned usual_tasks = 16;

std::vector<course::Assignment> graded_labs(const course::Course& course,
                                            const std::vector<std::string>& typed) {
    std::vector<course::Assignment> labs = course.assignments();
    if (typed.empty()) return labs;
    std::set<std::string> names;
    for (const std::string& word : typed) {
        const std::string& name = course.lab(word).name;
        if (std::ranges::find(labs, name, &course::Assignment::lab) == labs.end())
            throw std::runtime_error(name +
                                     " is not among the labs of course.toml. Add a [[lab]] for it there.");
        names.insert(name);
    }
    std::erase_if(labs, [&](const course::Assignment& lab) { return !names.contains(lab.lab); });
    return labs;
}

void check_places(const Request& request, const fs::path& folder) {
    if (!fs::exists(request.submissions))
        throw std::runtime_error(request.submissions.string() + " does not exist.");
    if ((folder.string() + "/").starts_with((fs::canonical(request.submissions) / "").string()))
        throw std::runtime_error("--out lies among the submissions. Choose a folder beside them.");
    if (fs::exists(folder) && !fs::exists(folder / "run.lock") && !has_run(folder) &&
        !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw std::runtime_error(folder.string() +
                                 " holds something other than a grading run. Choose a new folder for --out.");
}

/// A slip in --out must not cost the marks of another lab, or of the rest of the class.
void check_regrade(const Run& last, const std::vector<course::Assignment>& labs, const Request& request) {
    const auto refuse = [&](const std::string& lost, const std::string& remedy) {
        throw std::runtime_error(request.out.string() + " holds the marks of " + lost +
                                 ", which this command would drop. " + remedy +
                                 ", or choose a new folder for --out.");
    };
    for (const GradedLab& lab : last.labs) {
        if (std::ranges::count(labs, lab.name, &course::Assignment::lab) == 0)
            refuse(lab.name, "Grade that lab too");
    }
    for (const Student& student : last.students) {
        if (!request.one.empty() && student.id != request.one)
            refuse("other students", "Put this work among the class's submissions");
    }
}

/// With Slurm it is the nodes that need the sandbox and the device, and each task looks for itself.
bool check_machine(const course::Course& course, const Request& request) {
    if (request.slurm) return request.gpu.value_or(course.policy().fast_counts);
    if (const auto obstacle = request.sandboxed ? judge::sandbox_obstacle() : std::nullopt) {
        throw std::runtime_error(
            "there is no sandbox: " + *obstacle +
            ".\nWith --no-sandbox the students' code runs under limits alone, and could read "
            "your files. docs/grading.md says more.");
    }
    if (request.gpu == false) return false;
    const std::optional<std::string> obstacle = judge::gpu_obstacle();
    if (request.gpu && obstacle) throw std::runtime_error("cannot grade on a GPU: " + *obstacle + ".");
    return !obstacle;
}

/// The seed outlives every regrade, and the starting time a kill.
Plan next_plan(const fs::path& folder, const std::optional<Run>& last, const Request& request, bool gpu) {
    Plan plan = {.seed = std::random_device()() % 1'000'000'000 + 2, .started = time_now()};
    if (const std::optional<Plan> earlier = read_plan(folder)) {
        plan.seed = earlier->seed;
        if (!earlier->finished) plan.started = earlier->started;
    } else if (last) {
        plan.seed = last->seed;
    }
    plan.seed = request.seed.value_or(plan.seed);
    plan.sandboxed = request.sandboxed;
    plan.gpu = gpu;
    plan.time_limit = request.time_limit;
    plan.submissions = fs::canonical(request.submissions);
    return plan;
}

/// Its verdict is not-run if it has a file to judge.
Mark first_mark(const Entrant& entrant, const course::Stage& stage, std::vector<std::string>& notes) {
    const Choice choice = choose_file(entrant.hand_in, stage);
    Mark mark = {.stage = stage.id(), .variant = stage.variant.name, .held = choice.held};
    if (!choice.note.empty()) notes.push_back(choice.note);
    if (choice.file != nullptr) {
        mark.source = choice.file->path;
        mark.digest = choice.file->digest;
    }
    if (!mark.held.empty()) return mark;

    if (choice.file == nullptr || choice.file->untouched) {
        mark.verdict = {Status::not_started, Status::not_started, Status::not_started};
        mark.verdict.message =
            stage.file + (choice.file != nullptr ? " is still the starter." : " was not handed in.");
    } else if (!choice.file->problem.empty()) {
        mark.verdict = {.correct = Status::failed, .message = mark.source + " " + choice.file->problem + "."};
    } else if (stage.varies() && !entrant.id_is_sure) {
        mark.held =
            "The variant follows the student's id, which the submission's name does not give. Add --roster.";
    }
    return mark;
}

bool awaits_verdict(const Mark& mark) { return mark.held.empty() && mark.verdict.correct == Status::not_run; }

Student enrol(const course::Course& course, const std::vector<course::Assignment>& labs,
              const Entrant& entrant) {
    const exchange::Person& person = entrant.person;
    const HandIn& hand_in = entrant.hand_in;
    Student student = {person.id,
                       person.name,
                       person.email,
                       hand_in.owners.empty() ? "" : hand_in.owners.front().number,
                       os::join(hand_in.sources, ", "),
                       hand_in.refusals};
    if (!hand_in.claimed_id.empty() && exchange::fold(hand_in.claimed_id) != exchange::fold(person.id))
        student.notes.push_back("It was packed for the id " + hand_in.claimed_id + ", and is graded for " +
                                person.id + ".");
    if (!hand_in.strays.empty())
        student.notes.push_back("No stage has a file of this name: " + os::join(hand_in.strays, ", ") + ".");

    for (const course::Assignment& lab : labs) {
        student.labs.push_back({.lab = lab.lab});
        for (const course::Stage& stage : course::for_student(course, course.lab(lab.lab).stages, person.id))
            student.labs.back().marks.push_back(first_mark(entrant, stage, student.notes));
    }
    return student;
}

GradedLab describe_lab(const course::Lab& lab, double weight, const std::string& deadline) {
    GradedLab graded = {lab.name, lab.title, weight, deadline};
    for (const course::Stage& stage : lab.stages)
        graded.stages.push_back(
            {stage.id(), stage.name, stage.title, stage.file, stage.points, stage.fast_points});
    return graded;
}

/// Otherwise every file would be held, each with a message that names no remedy.
void check_reachable(const course::Course& course, const course::Stage& stage, unsigned user) {
    os::Command probe = {.arguments = {"ls", "-L", "--"}, .streams = os::Streams::separate, .user = user};
    for (const fs::path& file : judge::ingredients(course.submission(stage, "")))
        probe.arguments.push_back(file);
    const os::Outcome outcome = os::run(probe);
    if (outcome.succeeded()) return;
    throw std::runtime_error(
        "without a sandbox, root runs the students' code as the user nobody, who cannot reach the course (" +
        outcome.errors.substr(0, outcome.errors.find('\n')) +
        "). Move it to a folder that all may read, or grade as another user.");
}

/// Builds the checks of the labs in which there is something to judge, and notes their digests.
void prepare_checks(const course::Course& course, const Request& request, CheckDigests& digests, Run& run) {
    for (std::size_t l = 0; l < run.labs.size(); ++l) {
        const auto has_work = [&](const Student& student) {
            return std::ranges::any_of(student.labs[l].marks, awaits_verdict);
        };
        if (std::ranges::none_of(run.students, has_work)) continue;
        const std::vector<course::Stage>& stages = course.lab(run.labs[l].name).stages;
        if (const kit::Problem problem = course::build_judges(stages)) throw std::runtime_error(*problem);
        if (const auto user =
                judge::unprivileged_user(request.sandboxed ? judge::Guard::sandbox : judge::Guard::limits))
            check_reachable(course, stages.front(), *user);
        for (std::size_t s = 0; s < stages.size(); ++s)
            run.labs[l].stages[s].check_digest = digests.of(stages[s]);
    }
}

/// Each mark that awaits a verdict, with the job that gives it.
std::vector<std::pair<Mark*, Job>> find_jobs(const course::Course& course, const Plan& plan,
                                             CheckDigests& digests, Run& run) {
    std::vector<std::pair<Mark*, Job>> wanted;
    for (Student& student : run.students) {
        for (Work& work : student.labs) {
            for (Mark& mark : work.marks) {
                if (!awaits_verdict(mark)) continue;
                const course::Stage stage = stage_of(course, {.stage = mark.stage, .variant = mark.variant});
                wanted.emplace_back(&mark, digests.job_for(plan, stage, mark.digest));
            }
        }
    }
    return wanted;
}

void carry_out(const course::Course& course, const fs::path& folder, const Plan& plan,
               const Request& request) {
    for (const Job& job : plan.jobs) {
        const std::optional<Record> record = read_record(folder, job);
        if (record && (record->verdict.correct == Status::error || record->verdict.fast == Status::error))
            remove_record(folder, job);
    }
    const std::vector<Job> pending = pending_jobs(folder, plan);
    std::cerr << "Different files: " << plan.jobs.size() << ", of which " << plan.jobs.size() - pending.size()
              << " are judged already.\n";

    if (request.slurm) {
        submit_array(course, folder, plan, request.jobs != 0 ? request.jobs : usual_tasks,
                     fs::read_symlink("/proc/self/exe"), request.sbatch_options);
        await_array(folder);
        if (const std::size_t left = pending_jobs(folder, plan).size(); left > 0) {
            throw Unfinished("Slurm's tasks ended with " + std::to_string(left) + " of " +
                             std::to_string(plan.jobs.size()) + " files not judged. Their logs are in " +
                             (folder / "slurm").string() + ". The same command resumes.");
        }
        return;
    }
    // Without a sandbox the code may run as another user, who cannot be sure to reach the run's folder.
    const fs::path workspace = plan.sandboxed ? folder / "work" : fs::path();
    judge_jobs(course, folder, plan, pending, request.jobs != 0 ? request.jobs : os::processor_count(),
               workspace);
    std::error_code still_in_use;  // by what an earlier, killed run started
    fs::remove_all(folder / "work", still_in_use);
}

void store(const fs::path& folder, const std::optional<Run>& last, Plan& plan, Run& run) {
    if (last) {
        run.changes = changes_between(*last, run);
        if (!run.changes.empty()) course::back_up(folder / "run.json");
    }
    run.finished = time_now();
    write_run(folder, run);
    plan.finished = true;
    write_plan(folder, plan);
}

}  // namespace

void grade(const course::Course& course, const Request& request, const std::function<void()>& finish) {
    const std::vector<course::Assignment> labs = graded_labs(course, request.labs);
    std::vector<course::Stage> stages;
    for (const course::Assignment& lab : labs)
        std::ranges::copy(course.lab(lab.lab).stages, std::back_inserter(stages));
    const fs::path folder = fs::weakly_canonical(fs::absolute(request.out));
    check_places(request, folder);
    const std::optional<exchange::Roster> roster =
        request.roster.empty() ? std::nullopt : std::optional(exchange::read_roster(request.roster));
    const bool gpu = check_machine(course, request);

    if (std::error_code error; !fs::create_directories(folder, error) && error)
        throw std::runtime_error("cannot make " + folder.string() + ": " + error.message() +
                                 ". Choose another --out.");
    const os::FileLock lock(folder / "run.lock",
                            [] { std::cerr << "Waiting for another run in the same folder.\n"; });
    if (!request.sandboxed) fs::permissions(folder, fs::perms::others_all, fs::perm_options::remove);
    const std::optional<Run> last = has_run(folder) ? std::optional(read_last_run(folder)) : std::nullopt;
    if (last) check_regrade(*last, labs, request);
    await_array(folder);
    Plan plan = next_plan(folder, last, request, gpu);

    const Collector collector(course, stages, folder);
    Intake intake = request.one.empty() ? take_in_class(collector, request.submissions, roster)
                                        : take_in_one(collector, request.submissions, request.one);
    Calendar calendar(course, labs, intake, request.one.empty());
    if (!request.times.empty()) calendar.read_times(request.times, intake.unmatched);
    if (!request.handed_in.empty()) calendar.set_time(request.one, request.handed_in);

    Run run = {.seed = plan.seed,
               .started = plan.started,
               .submissions = plan.submissions,
               .sandboxed = plan.sandboxed,
               .gpu = plan.gpu,
               .unmatched = intake.unmatched};
    for (const course::Assignment& lab : labs)
        run.labs.push_back(describe_lab(course.lab(lab.lab), lab.weight, calendar.deadline(lab.lab)));
    for (const Entrant& entrant : intake.entrants) {
        run.students.push_back(enrol(course, labs, entrant));
        for (Work& work : run.students.back().labs) calendar.settle(entrant, work, request.on_time);
    }

    CheckDigests digests(course);
    prepare_checks(course, request, digests, run);
    const std::vector<std::pair<Mark*, Job>> wanted = find_jobs(course, plan, digests, run);
    std::set<std::string> planned;
    for (const auto& [mark, job] : wanted) {
        if (planned.insert(job.key).second) plan.jobs.push_back(job);
    }
    write_plan(folder, plan);
    carry_out(course, folder, plan, request);
    for (const auto& [mark, job] : wanted)
        award(*mark, stage_of(course, job), read_record(folder, job).value());

    store(folder, last, plan, run);
    finish();
}

}  // namespace kernelab::grading
