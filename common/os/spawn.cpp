#include "os/spawn.hpp"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace kernelab::os {

namespace {

std::vector<std::string> environment_of(const Command& command) {
    std::vector<std::string> entries;
    for (char** entry = environ; command.inherits_environment && *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!command.environment.contains(text.substr(0, text.find('=')))) entries.push_back(text);
    }
    for (const auto& [name, value] : command.environment)
        entries.push_back(std::string(name).append("=").append(value));
    return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1, nullptr);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
    return pointers;
}

void close_from(int first) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
#endif
    const long end = std::min(sysconf(_SC_OPEN_MAX), 65536L);
    for (int number = first; number < end; ++number) close(number);
}

/// Whoever started us may have left SIGCHLD ignored. The system would then discard each child's status.
void keep_exit_statuses() {
    struct sigaction action {};
    if (sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
        std::signal(SIGCHLD, SIG_DFL);
}

/// Runs in the child, where another thread may have left malloc locked, so it allocates nothing.
bool prepare_child(const Command& command, const std::map<int, Descriptor>& descriptors, pid_t group) {
    if (group != 0 && setpgid(0, group) != 0) return false;
    for (const auto& [number, source] : descriptors) {
        if (dup2(source.get(), number) < 0) return false;
    }
    for (const auto& [resource, value] : command.rlimits) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0) return false;
        limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(value, limit.rlim_max);
        if (setrlimit(resource, &limit) != 0) return false;
    }
    if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) return false;
    return !command.user ||
           (setgroups(0, nullptr) == 0 && setgid(*command.user) == 0 && setuid(*command.user) == 0);
}

}  // namespace

ProcessGroup::ProcessGroup() {
    auto [watched, held] = make_pipe();
    leader_ = fork();
    if (leader_ < 0) throw_errno("cannot start a process");
    if (leader_ == 0) {
        if (setpgid(0, 0) != 0 || dup2(watched.get(), 0) < 0) _exit(1);
        close_from(1);
        char byte = 0;
        read_all(0, &byte, 1);
        kill(0, SIGKILL);
        _exit(1);
    }
    setpgid(leader_, leader_);  // both sides do it, since either may run first
    lifeline_ = std::move(held);
}

ProcessGroup::~ProcessGroup() {
    kill(-leader_, SIGKILL);
    while (waitpid(leader_, nullptr, 0) < 0 && errno == EINTR) continue;
}

pid_t spawn(const Command& command, const std::map<int, int>& descriptors, pid_t group) {
    const std::string name = command.arguments.empty() ? "" : command.arguments.front();
    const std::string failure = "cannot run " + name;
    const auto program =
        name.find('/') == std::string::npos ? find_program(name) : std::filesystem::absolute(name);
    if (!program) throw std::system_error(ENOENT, std::generic_category(), failure);

    const std::vector<std::string> environment = environment_of(command);
    const std::vector<char*> argv = pointers_to(command.arguments);
    const std::vector<char*> envp = pointers_to(environment);

    // Copies above every number that the child is to get, so that no dup2() overwrites another's source.
    const auto raised = [&, floor = descriptors.empty() ? 0 : descriptors.rbegin()->first + 1](int source) {
        Descriptor copy(fcntl(source, F_DUPFD_CLOEXEC, floor));
        if (!copy) throw_errno(failure);
        return copy;
    };
    std::map<int, Descriptor> sources;
    for (const auto& [number, source] : descriptors) sources[number] = raised(source);
    auto [complaints, complain] = make_pipe();
    complain = raised(complain.get());

    keep_exit_statuses();
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) throw_errno(failure);
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() != parent) _exit(127);
        if (prepare_child(command, sources, group)) execve(program->c_str(), argv.data(), envp.data());
        const int cause = errno;
        write_all(complain.get(), {reinterpret_cast<const char*>(&cause), sizeof cause});
        _exit(127);
    }

    complain.close();
    int cause = 0;
    if (!read_all(complaints.get(), &cause, sizeof cause)) return child;  // exec() closed the pipe
    waitpid(child, nullptr, 0);
    throw std::system_error(cause, std::generic_category(), failure);
}

}  // namespace kernelab::os
