// A kept result is the one that a fresh compile would give.

#include "fixture.hpp"

namespace kernelab::sim::frontend {
namespace {

using Cache = InAFolder;

const std::string uses_value = "#include \"value.h\"\n__global__ void kernel(int* out) { *out = VALUE; }\n";

TEST_F(Cache, GivesWhatACompileWithoutItGives) {
    write("value.h", "#warning look\n#define VALUE 111\n");
    const fs::path source = write("a.cu", uses_value);
    const BuildResult plain = compile({.source = source});
    const BuildResult first = compile({source, folder_ / "first.o", {}, HEADER_CACHE});
    const BuildResult second = compile({source, folder_ / "second.o", {}, HEADER_CACHE});
    ASSERT_TRUE(plain.succeeded && first.succeeded && second.succeeded)
        << plain.diagnostics << first.diagnostics;

    EXPECT_FALSE(first.was_cached);
    EXPECT_TRUE(second.was_cached);
    EXPECT_EQ(occurrences(plain.diagnostics, "warning: look"), 1) << "though three passes read it";
    for (const BuildResult& result : {first, second}) {
        EXPECT_TRUE(result.ptx == plain.ptx);
        EXPECT_EQ(result.diagnostics, plain.diagnostics);
        EXPECT_EQ(result.inputs, plain.inputs);
    }
    EXPECT_TRUE(os::read_file(folder_ / "first.o") == os::read_file(folder_ / "second.o"));
}

TEST_F(Cache, SeesAHeaderChangeAndAnotherHideIt) {
    const fs::path header = write("a folder #1/value.h", "#define VALUE 111\n");
    const fs::path source = write("a.cu", uses_value);
    const auto ptx = [&] { return compile_file(source, {"-I" + header.parent_path().string()}).ptx; };
    EXPECT_PRED2(holds, ptx(), ", 111;");

    const fs::file_time_type written = fs::last_write_time(header);
    os::write_file(header, "#define VALUE 222\n");
    fs::last_write_time(header, written);
    EXPECT_PRED2(holds, ptx(), ", 222;");

    write("value.h", "#define VALUE 333\n");
    EXPECT_PRED2(holds, ptx(), ", 333;");
}

TEST_F(Cache, KeepsNothingOfAFileThatWasSavedDuringTheCompile) {
    const fs::path source = write("a.cpp", "int value = 1;\n");
    fs::last_write_time(source, fs::file_time_type::clock::now() + std::chrono::hours(1));
    EXPECT_TRUE(compile_file(source).succeeded);
    EXPECT_FALSE(compile_file(source).was_cached);
}

TEST_F(Cache, SeesAMacroChange) {
    const fs::path source = write("a.cu", "__global__ void kernel(int* out) { *out = VALUE; }");
    EXPECT_PRED2(holds, compile_file(source, {"-DVALUE=111"}).ptx, ", 111;");
    EXPECT_PRED2(holds, compile_file(source, {"-DVALUE=222"}).ptx, ", 222;");
    EXPECT_TRUE(compile_file(source, {"-DVALUE=111"}).was_cached);
}

TEST_F(Cache, LetsMacrosReachThePrecompiledHeaders) {
    const fs::path source = write("a.cu", "__global__ void kernel(int n) { assert(n > 0); }");
    EXPECT_PRED2(holds, compile_file(source).ptx, "__assertfail");
    const BuildResult released = compile_file(source, {"-DNDEBUG"});
    ASSERT_TRUE(released.succeeded) << released.diagnostics;
    EXPECT_PRED2(lacks, released.ptx, "__assertfail");
}

}  // namespace
}  // namespace kernelab::sim::frontend
