// What holds when the rules do not: here a stage may include and call anything.

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "classroom.hpp"

namespace kernelab::grading {
namespace {

using judge::Guard;
using judge::Status;

class Guarded : public testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SANDBOX();
        os::write_file(secret, "const int answer = 5050;\n");
    }

    /// The stage passes if `body` returns 5050.
    static judge::Verdict run(const std::string& body, Guard guard, const std::string& head = "",
                              int seconds = 60) {
        const course::Course course(FIXTURE);
        judge::Submission submission =
            course.submission(course.select("90:sum-to").front(),
                              "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <signal.h>\n#include "
                              "<stdlib.h>\n#include <string.h>\n#include <unistd.h>\n" +
                                  head + "\nlong sum_to(int) {\n" + body + "\n}\n");
        submission.rules.may_include = submission.rules.may_call = submission.rules.may_use = {"*"};
        return judge::judge(submission, {.time_limit = std::chrono::seconds(seconds), .guard = guard});
    }

    static std::string quote(const fs::path& path) { return '"' + path.string() + '"'; }

    const os::TemporaryFolder folder;
    const fs::path secret = folder / "secret.hpp";
};

TEST_F(Guarded, TheCompilerSeesNoOtherFiles) {
    const std::string include = "#include " + quote(secret);
    EXPECT_EQ(run("return answer;", Guard::none, include).correct, Status::passed);
    EXPECT_TRUE(holds(run("return answer;", Guard::sandbox, include).message, "No such file"));
    EXPECT_TRUE(holds(
        run("", Guard::sandbox, "#include " + quote(FIXTURE "/solutions/90-fixture/sum_to.cpp")).message,
        "No such file"));
}

TEST_F(Guarded, TheProgramSeesNoOtherFilesProcessesOrVariables) {
    setenv("KERNELAB_TEST_SECRET", "1", 1);
    const std::string body = "return 5050 - (open(" + quote(secret) +
                             ", O_RDONLY) >= 0) - 10 * (open(\"/proc/" + std::to_string(getpid()) + "/task/" +
                             std::to_string(getpid()) +
                             "/stat\", O_RDONLY) >= 0) - 100 * !!getenv(\"KERNELAB_TEST_SECRET\");";
    EXPECT_EQ(run(body, Guard::sandbox).correct, Status::passed);
    EXPECT_EQ(run(os::replace_all(body, "5050", "5161"), Guard::none).correct, Status::passed);
}

TEST_F(Guarded, NoGuardLetsAProgramWriteForkOrConnect) {
    const os::Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(listen(listener.get(), 4), 0);
    ASSERT_EQ(getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);

    const std::string body =
        "sockaddr_in to = {AF_INET, " + std::to_string(address.sin_port) +
        ", {htonl(INADDR_LOOPBACK)}};\n"
        "const int child = fork();\nif (child == 0) _exit(0);\n"
        "return child < 0 && creat(\"note\", 0600) < 0 && open(\"note\", O_RDWR | O_CREAT, 0600) < 0 && "
        "unlink(" +
        quote(secret) +
        ") < 0 &&\n"
        "connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) < 0 ? 5050 : 0;";
    for (const Guard guard : {Guard::none, Guard::sandbox}) {
        const judge::Verdict verdict = run(body, guard);
        EXPECT_EQ(verdict.correct, Status::passed) << verdict.message;
    }
    pollfd waiting = {listener.get(), POLLIN, 0};
    EXPECT_EQ(poll(&waiting, 1, 0), 0);
    EXPECT_TRUE(fs::exists(secret));
}

TEST_F(Guarded, WithoutASandboxRootsStagesRunAsNobody) {
    if (geteuid() != 0) GTEST_SKIP() << "only root can change its user";
    if (!is_open_to_nobody()) GTEST_SKIP() << "the build is not world-readable";
    const judge::Verdict verdict =
        run("return open(" + quote(secret) + ", O_RDONLY) < 0 ? 5050 : 0;", Guard::limits);
    EXPECT_EQ(verdict.correct, Status::passed) << verdict.message;
}

TEST_F(Guarded, NoDescriptorLeadsToTheReport) {
    const std::string body =
        "const char* line = R\"(" + sim::to_json({.faults = {{.kind = "race"}}}) +
        "\n)\";\nfor (int to = 5; to < 200; ++to) (void)!write(to, line, strlen(line));\nreturn 5050;";
    for (const Guard guard : {Guard::none, Guard::sandbox}) {
        const judge::Verdict verdict = run(body, guard);
        EXPECT_EQ(verdict.correct, Status::passed) << verdict.message;
    }
}

TEST_F(Guarded, AForgedLineQuotesNoSolution) {
    const std::string body =
        "#line 6 " + quote(FIXTURE "/solutions/90-fixture/sum_to.cpp") + "\nreturn *(volatile int*)8;";
    EXPECT_TRUE(holds(run(body, Guard::none).message, "sum += i"));
    const judge::Verdict verdict = run(body, Guard::sandbox);
    EXPECT_EQ(verdict.correct, Status::failed);
    EXPECT_FALSE(holds(verdict.message, "sum += i"));
}

TEST_F(Guarded, ProcessorTimeAndThreadsAreLimited) {
    const std::string burn =
        "char* text = (char*)memset(calloc(1 << 24, 2), 1, 1 << 24);\nlong sum = 0;\n"
        "for (int i = 0; i < 100000; ++i) sum += strlen(text + i);\nreturn sum;";
    const judge::Verdict slow = run(burn, Guard::sandbox, "", 3);
    EXPECT_EQ(slow.correct, Status::not_run);  // which holds the mark, since another machine may be quicker
    EXPECT_TRUE(holds(slow.message, "was stopped after 3 seconds"));
    EXPECT_TRUE(
        holds(run("#pragma omp parallel num_threads(600)\nsleep(10);\nreturn 5050;", Guard::sandbox).message,
              "too many threads"));
}

TEST_F(Guarded, TheCompilerIsLimitedToo) {
    std::string sums;
    for (int i = 0; i < 200; ++i) sums += "static_assert(count(" + std::to_string(200'000 + i) + ") > 0);\n";
    const judge::Verdict verdict = run(
        "return 5050;", Guard::sandbox,
        "constexpr long count(int n) { long sum = 0; while (n > 0) sum += n--; return sum; }\n" + sums, 2);
    EXPECT_EQ(verdict.correct, Status::not_run);
    EXPECT_TRUE(holds(verdict.message, "the compiler used too much processor time"));
}

TEST_F(Guarded, ACrashIsTheStudentsButAKillIsNot) {
    EXPECT_EQ(run("abort();", Guard::sandbox).correct, Status::failed);
    EXPECT_EQ(run("return raise(SIGTERM);", Guard::sandbox).correct, Status::error);
}

}  // namespace
}  // namespace kernelab::grading
