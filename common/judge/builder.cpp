#include "judge/builder.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "judge/excerpt.hpp"
#include "judge/guard.hpp"
#include "judge/protocol.hpp"
#include "os/descriptor.hpp"
#include "os/process.hpp"
#include "os/text.hpp"

namespace kernelab::judge {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t compiler_memory = std::size_t{2} << 30;
constexpr std::uint64_t compiler_file_size = std::uint64_t{60} << 20;
constexpr std::size_t compiler_threads = 64;

Values to_values(const Submission& submission) {
    const Rules& rules = submission.rules;
    Values values = {{"lab", submission.lab},
                     {"stage", submission.stage},
                     {"file", submission.file_name},
                     {"text", submission.text},
                     {"lab folder", submission.lab_folder.string()},
                     {"kind", rules.kind},
                     {"may include", os::join(rules.may_include, "\n")},
                     {"may call", os::join(rules.may_call, "\n")},
                     {"may not call", os::join(rules.may_not_call, "\n")},
                     {"may use", os::join(rules.may_use, "\n")},
                     {"child launches", rules.child_launches},
                     {"headers", submission.headers.size()}};
    for (std::size_t i = 0; i < submission.headers.size(); ++i) {
        values.set("header " + std::to_string(i), submission.headers[i].name);
        values.set("text " + std::to_string(i), submission.headers[i].text);
    }
    return values;
}

Submission to_submission(const Values& values) {
    const auto text = [&](const std::string& name) { return values.get<std::string>(name); };
    const auto list = [&](const char* name) { return os::split_lines(text(name)); };
    Submission submission = {text("lab"),
                             text("stage"),
                             text("file"),
                             text("text"),
                             text("lab folder"),
                             {values.get<Kind>("kind"), list("may include"), list("may call"),
                              list("may not call"), list("may use"), values.get<bool>("child launches")}};
    for (std::size_t i = 0; i < values.get<std::size_t>("headers"); ++i)
        submission.headers.push_back(
            {text("header " + std::to_string(i)), text("text " + std::to_string(i))});
    return submission;
}

}  // namespace

std::optional<Verdict> build_guarded(const Submission& submission, const Settings& settings, Flavour flavour,
                                     const fs::path& folder) {
    const std::optional<unsigned> user = unprivileged_user(settings.guard);
    if (user && chown(folder.c_str(), *user, *user) != 0)
        os::throw_errno("cannot hand over " + folder.string());

    auto [ours, theirs] = os::make_socket_pair();
    os::Command command = {.arguments = sandbox_for_building(submission, settings, flavour, folder),
                           .environment = environment_for(settings, flavour),
                           .folder = folder,
                           .descriptors = {{protocol::socket, theirs.get()}},
                           .time_limit = protocol::patience(settings.time_limit),
                           .memory_limit = compiler_memory,
                           .rlimits = {{RLIMIT_CORE, 0}, {RLIMIT_FSIZE, compiler_file_size}},
                           .inherits_environment = false,
                           .user = user,
                           .cpu_limit = settings.time_limit,
                           .thread_limit = compiler_threads};
    command.arguments.push_back(builder_program());
    command.environment["TMPDIR"] = folder;
    os::Process builder(command);
    theirs.close();

    Values request = to_values(submission);
    request.set("flavour", flavour);
    request.set("folder", folder.string());
    const std::optional<Values> reply = request.send(ours.get()) ? Values::receive(ours.get()) : std::nullopt;
    const os::Outcome outcome = builder.wait();
    if (outcome.ending == os::Ending::out_of_memory || outcome.ending == os::Ending::out_of_cpu_time) {
        // Time depends on the machine, so it decides no mark.
        return Verdict{
            .correct = outcome.ending == os::Ending::out_of_memory ? Status::failed : Status::not_run,
            .message = submission.file_name + " does not compile: the compiler " + outcome.describe() +
                       ". Does a macro, a template or an #include expand without end?"};
    }
    if (!reply)
        throw std::runtime_error("the build " + outcome.describe() + ":\n" + abridge(outcome.output, 10));
    if (!reply->has("correct")) return std::nullopt;
    Verdict refusal = to_verdict(*reply);
    refusal.ran = false;
    return refusal;
}

int serve_guarded_build() {
    const std::optional<Values> request = Values::receive(protocol::socket);
    if (!request || fcntl(protocol::socket, F_SETFD, FD_CLOEXEC) != 0) return 2;
    std::optional<Verdict> refusal;
    try {
        refusal = build(to_submission(*request), request->get<Flavour>("flavour"),
                        request->get<std::string>("folder"), Guard::limits);
    } catch (const std::exception& error) {
        refusal = {.correct = Status::error, .message = error.what()};
    }
    return (refusal ? to_values(*refusal) : Values()).send(protocol::socket) ? 0 : 2;
}

}  // namespace kernelab::judge
