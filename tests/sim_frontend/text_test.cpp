// The parts that only read and write text, and so need no Clang.

#include <random>

#include "fixture.hpp"
#include "sim/frontend/build_cache.hpp"
#include "sim/frontend/debug_trimming.hpp"
#include "sim/frontend/diagnostics.hpp"
#include "sim/frontend/gpu_arithmetic.hpp"
#include "sim/frontend/outline.hpp"
#include "sim/frontend/spaced_launches.hpp"
#include "sim/frontend/type_alignment.hpp"
#include "sim/frontend/vector_copies.hpp"

namespace kernelab::sim::frontend {
namespace {

std::string copy_of(const std::string& operands) {
    return "  call void @llvm.memcpy.p0.p0.i64(" + operands + "), !dbg !7, !other !8\n";
}

TEST(VectorCopies, KeepANestedConstantAndTheLocation) {
    const std::string table = "getelementptr (i8, ptr addrspacecast (ptr addrspace(3) @t to ptr), i64 16)";
    const std::string ir =
        vectorize_copies(copy_of("ptr align 16 %1, ptr align 32 " + table + ", i64 32, i1 false"));
    EXPECT_PRED2(holds, ir, "i8, ptr " + table + ", i64 16\n");
    EXPECT_EQ(occurrences(ir, "<4 x i32>"), 4);
    EXPECT_EQ(occurrences(ir, ", align 16, !dbg !7\n"), 4);
    EXPECT_LT(ir.rfind("load"), ir.find("store"));
}

TEST(VectorCopies, LeaveWhatIsNotOneAlignedStruct) {
    for (const char* operands :
         {"ptr align 16 %1, ptr align 4 %2, i64 16, i1 false",
          "ptr align 16 %1, ptr align 16 %2, i64 16, i1 true",
          "ptr align 16 %1, ptr align 16 %2, i64 %3, i1 false",
          "ptr align 16 %1, ptr align 16 %2, i64 24, i1 false",
          "ptr align 16 %1, ptr align 16 %2, i64 4096, i1 false", "ptr %1, ptr %2, i64 16, i1 false"})
        EXPECT_EQ(vectorize_copies(copy_of(operands)), copy_of(operands));
}

TEST(SpacedLaunches, AreJoinedInPlace) {
    EXPECT_EQ(join_launch_brackets("k << <1, n >> 1 >> > (a);"), "k <<< 1, n >> 1 >>>  (a);");
    EXPECT_EQ(join_launch_brackets("k<int> <<<f<g<1>>(), 2>> >\n(a);"), "k<int> <<<f<g<1>>(), 2>>> \n(a);");
    EXPECT_EQ(join_launch_brackets("k <</**/ <1, 1 >>\n> (a);"), "k <<</**/ 1, 1 >>>\n (a);");
    for (const char* other : {"friend S& operator<< <A<B<T>> >(S&);", "puts(\"k << <1, 1 >> > ()\");",
                              "k << <1; >> > ()", "k << /* <1, 1 >> > ()"})
        EXPECT_EQ(join_launch_brackets(other), other);
}

TEST(SpacedLaunches, ThatNvccRefusesAreLeftForClangToRefuse) {
    for (const char* refused : {"k< <<1, 1>>>();", "k< < <1, 1>>>();", "k<<<1, 1> >>();", "k<<<1, 1> > >();"})
        EXPECT_EQ(join_launch_brackets(refused), refused);
}

TEST(MakeRules, GiveBackAwkwardNames) {
    const Paths files = {"/a b/c.h", "/d#e/$f.h", "/g:h.cu"};
    EXPECT_EQ(read_prerequisites(make_rule("out.o", files)), files);
}

TEST(Diagnostics, KeepTheirNotesExcerptsAndInclusions) {
    const std::string error =
        "/a: b.h:3:9: error: no: such\n    3 | x: error: y\n      | ^\nb.h:1: note: here\n";
    const std::vector<Diagnostic> read =
        read_diagnostics("In file included from /a.cu:2:\n" + error + "1 error generated.\n");
    ASSERT_EQ(read.size(), 1U);
    EXPECT_EQ(read[0].message.place, (Place{"/a: b.h", 3}));
    EXPECT_EQ(read[0].included_from, (std::vector{Place{"/a.cu", 2}}));
    EXPECT_EQ(to_text(read), error);
}

TEST(SourceNames, DropWhatClangAdds) {
    EXPECT_EQ(source_name("_ZL1kPf__intern__12ab"), "k");
    EXPECT_EQ(source_name("_ZN12_GLOBAL__N_11kILi4EEEvPf"), "(anonymous namespace)::k<4>");
    EXPECT_EQ(source_name("_ZN1C1mE_$_const"), "C::m");
    EXPECT_EQ(source_name("f"), "f");
}

// Inline PTX and #error put a user's own text into all of these.
TEST(AnyText, IsReadWithoutFailing) {
    // clang-format off
    const char* const pieces[] = {
        "\n", "\n", " ", "\t", ".file", "\t.file 1 ", ".loc", " 1", "99999999999999999999", "\"", "\\", "\\9", "x",
        ".shared", " .align ", ".b8", ".", "[", ")", ",", ".entry", ".param", "$L__func_end", ": error: ", ":",
        "<<", ">>", "<", ">", "  call void @llvm.memcpy.p0.p0.i64(", "ptr align 16", ", imports: !",
        "distinct !DICompileUnit(", "\n  %1 = shl i32", "\n  %2 = fptoui", ", !tbaa !1", "\n!1 = !{!1, !1"};
    // clang-format on
    for (unsigned seed = 0; seed < 3000; ++seed) {
        std::mt19937 random(seed);
        std::string text;
        for (int i = 0; i < 25; ++i) text += pieces[random() % std::size(pieces)];
        ASSERT_NO_THROW(read_outline(text);
                        vectorize_copies(define_as_on_a_gpu(align_accesses_to_types(without_imports(text))));
                        to_text(read_diagnostics(text)))
            << text;
        EXPECT_EQ(join_launch_brackets(text).size(), text.size());
    }
    EXPECT_TRUE(read_diagnostics(std::string(1 << 20, 'x')).empty());
}

}  // namespace
}  // namespace kernelab::sim::frontend
