// The JSON files of a run's folder. This is the one file here that sees nlohmann's large header.

#include <nlohmann/json.hpp>

#include "course/grading/records.hpp"
#include "course/grading/run.hpp"
#include "course/newer_format.hpp"
#include "os/files.hpp"

namespace kernelab::grading {

namespace fs = std::filesystem;

namespace {

using Json = nlohmann::json;

constexpr int stored_format = 1;

// Each of these names a structure's fields once, for both the reader and the writer.

void fields(auto& field, judge::Times& x) { field("stage", x.stage)("yardstick", x.yardstick); }

void fields(auto& field, judge::Verdict& x) {
    field("correct", x.correct)("efficient", x.efficient)("fast", x.fast)("ran", x.ran);
    field("ran_on_gpu", x.ran_on_gpu)("where", x.where)("message", x.message)("output", x.output);
    field("warnings", x.warnings)("faults", x.faults)("times", x.times)("fast_note", x.fast_note);
}

void fields(auto& field, GradedStage& x) {
    field("id", x.id)("name", x.name)("title", x.title)("file", x.file)("points", x.points);
    field("fast_points", x.fast_points)("check_digest", x.check_digest);
}

void fields(auto& field, GradedLab& x) {
    field("name", x.name)("title", x.title)("weight", x.weight)("deadline", x.deadline)("stages", x.stages);
}

void fields(auto& field, Mark& x) {
    field("stage", x.stage)("variant", x.variant)("source", x.source)("digest", x.digest);
    field("verdict", x.verdict)("points", x.points)("held", x.held)("seconds", x.seconds);
}

void fields(auto& field, Work& x) {
    field("lab", x.lab)("marks", x.marks)("handed_in", x.handed_in)("deadline", x.deadline);
    field("days_late", x.days_late)("penalty", x.penalty)("held", x.held);
}

void fields(auto& field, Student& x) {
    field("id", x.id)("name", x.name)("email", x.email)("platform_id", x.platform_id)("source", x.source);
    field("notes", x.notes)("labs", x.labs);
}

void fields(auto& field, Unmatched& x) { field("source", x.source)("reason", x.reason); }

void fields(auto& field, Change& x) {
    field("student", x.student)("what", x.what)("before", x.before)("after", x.after)("cause", x.cause);
}

void fields(auto& field, Run& x) {
    field("seed", x.seed)("started", x.started)("finished", x.finished)("submissions", x.submissions);
    field("sandboxed", x.sandboxed)("gpu", x.gpu)("labs", x.labs)("students", x.students);
    field("unmatched", x.unmatched)("changes", x.changes);
}

void fields(auto& field, Job& x) {
    field("key", x.key)("stage", x.stage)("variant", x.variant)("digest", x.digest);
}

void fields(auto& field, Plan& x) {
    field("seed", x.seed)("started", x.started)("finished", x.finished)("sandboxed", x.sandboxed);
    field("gpu", x.gpu)("time_limit", x.time_limit)("submissions", x.submissions)("jobs", x.jobs);
}

void fields(auto& field, Record& x) { field("verdict", x.verdict)("seconds", x.seconds)("judged", x.judged); }

template <typename T>
constexpr bool is_plain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

struct Writer {
    Json& json;

    Writer& operator()(const char* name, auto& value) {
        Writer{json[name]}.put(value);
        return *this;
    }
    void put(judge::Status& status) { json = std::string(name_of(status)); }
    template <typename T>
    void put(std::optional<T>& value) {
        if (value) put(*value);
    }
    template <typename T>
    void put(std::vector<T>& list) {
        json = Json::array();
        for (std::size_t i = 0; i < list.size(); ++i) Writer{json[i]}.put(list[i]);
    }
    template <typename T>
    void put(T& value) {
        if constexpr (is_plain<T>) {
            json = value;
        } else {
            fields(*this, value);
        }
    }
};

struct Reader {
    const Json& json;

    Reader& operator()(const char* name, auto& value) {
        Reader{json.at(name)}.get(value);
        return *this;
    }
    void get(judge::Status& status) {
        using enum judge::Status;
        for (const judge::Status known : {passed, failed, not_started, not_run, error}) {
            status = known;
            if (json.get<std::string>() == name_of(known)) return;
        }
        throw std::invalid_argument("a status is unknown");
    }
    template <typename T>
    void get(std::optional<T>& value) {
        if (!json.is_null()) get(value.emplace());
    }
    template <typename T>
    void get(std::vector<T>& list) {
        list.resize(json.get_ref<const Json::array_t&>().size());
        for (std::size_t i = 0; i < list.size(); ++i) Reader{json[i]}.get(list[i]);
    }
    template <typename T>
    void get(T& value) {
        if constexpr (is_plain<T>) {
            json.get_to(value);
        } else {
            fields(*this, value);
        }
    }
};

void save(const fs::path& file, auto value) {
    Json json;
    json["format"] = stored_format;
    Writer{json}.put(value);
    os::write_file(file, json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
}

[[noreturn]] void throw_damaged(const fs::path& file, const std::string& how) {
    throw std::runtime_error(file.string() + " is damaged (" + how +
                             "). Delete it and run `lab grade` again: the verdicts are kept.");
}

template <typename T>
T load(const fs::path& file) {
    const std::string text = os::read_text(file);
    int format = 0;
    try {
        const Json json = Json::parse(text);
        json.at("format").get_to(format);
        T value;
        if (format == stored_format) {
            Reader{json}.get(value);
            return value;
        }
    } catch (const std::exception& error) {
        throw_damaged(file, error.what());
    }
    if (format < stored_format) throw_damaged(file, "its format is " + std::to_string(format));
    throw course::NewerFormat(file, format);
}

bool is_consistent(const Run& run) {
    for (const Student& student : run.students) {
        if (student.labs.size() != run.labs.size()) return false;
        for (std::size_t i = 0; i < run.labs.size(); ++i) {
            if (student.labs[i].marks.size() != run.labs[i].stages.size()) return false;
        }
    }
    return true;
}

fs::path record_file(const fs::path& folder, const Job& job) {
    return folder / "verdicts" / (job.key + ".json");
}

}  // namespace

bool has_run(const fs::path& folder) { return fs::exists(folder / "run.json"); }

Run read_run(const fs::path& folder) {
    if (const std::optional<Plan> plan = read_plan(folder); plan && !plan->finished)
        throw std::runtime_error(folder.string() +
                                 " holds an unfinished run. The same `lab grade` command resumes it.");
    return read_last_run(folder);
}

Run read_last_run(const fs::path& folder) {
    if (!has_run(folder))
        throw std::runtime_error(folder.string() +
                                 " holds no grading run. Give the folder that `lab grade --out` named.");
    Run run = load<Run>(folder / "run.json");
    if (!is_consistent(run)) throw_damaged(folder / "run.json", "a student's marks do not fit the stages");
    return run;
}

void write_run(const fs::path& folder, const Run& run) { save(folder / "run.json", run); }

std::optional<Plan> read_plan(const fs::path& folder) {
    if (!fs::exists(folder / "plan.json")) return std::nullopt;
    return load<Plan>(folder / "plan.json");
}

void write_plan(const fs::path& folder, const Plan& plan) { save(folder / "plan.json", plan); }

std::optional<Record> read_record(const fs::path& folder, const Job& job) try {
    return load<Record>(record_file(folder, job));
} catch (const course::NewerFormat&) {
    throw;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

void write_record(const fs::path& folder, const Job& job, const Record& record) {
    save(record_file(folder, job), record);
}

void remove_record(const fs::path& folder, const Job& job) { fs::remove(record_file(folder, job)); }

}  // namespace kernelab::grading
