#include "os/files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <thread>

namespace kernelab::os {
namespace {

namespace fs = std::filesystem;

TEST(OsFiles, WritesThroughARedirectedDescriptorWithoutReplacingItsFile) {
    const TemporaryFolder folder;
    const Descriptor log(creat((folder / "log").c_str(), 0600));
    ASSERT_TRUE(write_all(log.get(), "before "));
    write_file("/dev/fd/" + std::to_string(log.get()), "by number ");

    const Descriptor saved(dup(STDOUT_FILENO));
    dup2(log.get(), STDOUT_FILENO);
    write_file("/dev/stdout", "by name ");
    dup2(saved.get(), STDOUT_FILENO);

    ASSERT_TRUE(write_all(log.get(), "after"));
    EXPECT_EQ(read_file(folder / "log"), "before by number by name after");
}

TEST(OsFiles, WritingKeepsLinksAndPermissionsAndLeavesNoDraft) {
    const TemporaryFolder folder;
    write_file(folder / "a b/file", "old");
    fs::permissions(folder / "a b/file", fs::perms::owner_all);
    fs::create_symlink("a b/file", folder / "link");
    write_file(folder / "link", "new");

    EXPECT_EQ(read_file(folder / "a b/file"), "new");
    EXPECT_EQ(fs::status(folder / "a b/file").permissions(), fs::perms::owner_all);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "a b"), {}), 1);
}

TEST(OsFiles, RefusesWhatIsMissingTooLargeOrNoFile) {
    const TemporaryFolder folder;
    write_file(folder / "file", "12345");
    EXPECT_EQ(read_file(folder / "file", 5), "12345");
    EXPECT_THROW(read_file(folder / "file", 4), std::runtime_error);
    EXPECT_THROW(read_file(folder / "missing"), std::runtime_error);
    EXPECT_THROW(read_file(folder.path()), std::runtime_error);
    EXPECT_THROW(write_file(folder / "file/inside", ""), std::runtime_error);
}

TEST(OsFiles, ALockLosesNoUpdate) {
    const TemporaryFolder folder;
    write_file(folder / "tally", "");
    const auto add_twenty = [&] {
        for (int i = 0; i < 20; ++i) {
            const FileLock lock(folder / "lock");
            write_file(folder / "tally", read_file(folder / "tally") + "|");
        }
    };
    std::thread other(add_twenty);
    add_twenty();
    other.join();
    EXPECT_EQ(read_file(folder / "tally").size(), 40U);
}

}  // namespace
}  // namespace kernelab::os
