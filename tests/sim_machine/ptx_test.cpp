// The parser, control flow and line information.

#include <gtest/gtest.h>

#include "sim/ptx/control_flow.hpp"
#include "sim/ptx/parser.hpp"
#include "sim/ptx/registers.hpp"

namespace kernelab::sim::ptx {
namespace {

std::string function_of(const std::string& body, const std::string& kind = ".entry") {
    return kind + " f() {\n.reg .pred %p; .reg .b32 %r<4>; .reg .b64 %rd;\n" + body + "\n}\n";
}

std::string error_of(const std::string& text) {
    try {
        for (const Function& function : parse(text).functions) control_flow(function);
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

/// The first opcode of the block where the lanes meet that the first guarded branch parts.
std::string meeting_place(const std::string& body, const std::string& kind = ".entry") {
    const Function function = parse(function_of(body, kind)).functions.at(0);
    const ControlFlow flow = control_flow(function);
    std::size_t branch = 0;
    while (!function.instructions.at(branch).guard) ++branch;
    const std::uint32_t block = flow.blocks[flow.block_of[branch]].reconvergence;
    return block == no_block ? "nowhere" : function.instructions[flow.blocks[block].begin].opcode;
}

TEST(SimPtx, ReadsOperandsOfEveryKind) {
    const Function function =
        parse(function_of("@!%p ld.global.v2.f32 {%r1, _}, [%rd+-16];"
                          "op %r3|%p, -0x10, 0f3F800000, -0d3FF0000000000000, 1.5, name+4, 010;"))
            .functions.at(0);
    const Instruction& load = function.instructions.at(0);
    EXPECT_TRUE(load.guard->is_negated);
    EXPECT_EQ(load.modifiers(), (std::vector<std::string_view>{"global", "v2", "f32"}));
    EXPECT_EQ(load.operands.at(0).items.at(0).index, 2U);
    EXPECT_EQ(load.operands.at(0).items.at(1).kind, Operand::sink);
    EXPECT_TRUE(load.operands.at(1).is_address);
    EXPECT_EQ(load.operands.at(1).value, std::uint64_t{0} - 16);

    std::vector<std::uint64_t> values;
    for (const Operand& operand : function.instructions.at(1).operands) values.push_back(operand.value);
    EXPECT_EQ(values, (std::vector<std::uint64_t>{0, std::uint64_t{0} - 16, 0x3f800000, 0xbff0000000000000,
                                                  0x3ff8000000000000, 4, 8}));
}

TEST(SimPtx, GivesEachPairOfBracesItsOwnNames) {
    const std::string snippet = "{ .reg .b32 t; bra L; add.s32 t, t, 1; L: mov.b32 %r0, t; }";
    const Function function = parse(function_of(snippet + snippet)).functions.at(0);
    EXPECT_EQ(function.instructions.at(0).operands.at(0).index, 2U);
    EXPECT_EQ(function.instructions.at(3).operands.at(0).index, 5U);
    EXPECT_NE(function.instructions.at(1).operands.at(0).index,
              function.instructions.at(4).operands.at(0).index);
}

TEST(SimPtx, ReadsInitialValuesWithAddresses) {
    const Module module =
        parse(".global .align 8 .u64 a[3] = {7, generic(b)+8};\n.const .u8 c[2] = {1, 0xFF00(b)};");
    const Variable& words = module.variables.at(0);
    EXPECT_EQ(words.size, 24U);
    EXPECT_EQ(words.initial.at(0), std::byte{7});
    EXPECT_EQ(words.relocations.at(0).offset, 8U);
    EXPECT_EQ(words.relocations.at(0).addend, 8);
    EXPECT_EQ(module.variables.at(1).relocations.at(0).shift, 8U);
}

TEST(SimPtx, ReadsTheLinesThatCodeWasInlinedThrough) {
    const Module module =
        parse(function_of(
                  ".loc 1 3 0 // a.cu:3\nfirst;\n.loc 2 9 5 // b.h:9:5 @[ a.cu:4:2 @[ a.cu:7:1 ] ]\nsecond;\n"
                  ".loc 1 8 1\nthird;") +
              ".file 1 \"/caf\\303\\251/a.cu\"\n.file 2 \"/b.h\"\n");
    const auto location = [&](int index) {
        return module.locations.at(module.functions.at(0).instructions.at(index).location);
    };
    EXPECT_EQ(location(1), (Location{{"/b.h", 9, 5}, {"/café/a.cu", 4, 2}, {"/café/a.cu", 7, 1}}));
    EXPECT_EQ(location(2), (Location{{"/café/a.cu", 8}}));
}

TEST(SimPtx, SaysWhatIsWrongAndWhere) {
    EXPECT_EQ(error_of(function_of("add.s32 %r0 %r1;")), "line 3 of the PTX: expected `;`, not `%r1`");
    EXPECT_EQ(error_of(function_of("bra nowhere;")),
              "line 3 of the PTX: the target of this branch is no label");
    EXPECT_EQ(error_of(".alias a, b;"), "line 1 of the PTX: the directive .alias is not supported");
    EXPECT_EQ(error_of(".global .u8 a[1] = {1, 2};"), "line 1 of the PTX: `a` has too many values");
    EXPECT_EQ(error_of("/* "), "line 1 of the PTX: a comment has no end");
}

TEST(SimPtx, RefusesWhatIsPastItsLimits) {
    std::string operands;
    for (std::size_t i = 0; i < most_operands; ++i) operands += "1,";
    for (const auto& [text, reason] : std::initializer_list<std::pair<std::string, const char*>>{
             {std::string(largest_text + 1, ' '), "larger than 64 MiB"},
             {function_of(std::string(100'000, '{')), "nest more than 32"},
             {function_of(".reg .b32 %x<4000000000>;"), "registers"},
             {function_of("op " + operands + "1;"), "more than 256 operands"},
             {".global .b64 a[4294967296][4294967296];", "larger than 4 GiB"},
             {".global .b8 " + std::string(100'000, 'a') + ";", "longer than 65,536"}}) {
        EXPECT_NE(error_of(text).find(reason), std::string::npos) << reason;
    }
}

TEST(SimControlFlow, LanesMeetAtThePostDominatorWhereverItIsWritten) {
    EXPECT_EQ(meeting_place("@%p bra ELSE; then; JOIN: join; ret; ELSE: else; bra JOIN;"), "join");
    EXPECT_EQ(meeting_place("bra LOOP; AFTER: after; ret; LOOP: body; @%p bra LOOP; bra AFTER;"), "bra");
    EXPECT_EQ(meeting_place("@%p bra B; a; ret; B: b; ret;", ".func"), "nowhere");
    EXPECT_EQ(meeting_place("L: @%p bra L; bra L;"), "nowhere");
}

TEST(SimControlFlow, NobodyWaitsForAThreadThatOnlyEnds) {
    EXPECT_EQ(meeting_place("@%p bra JOIN; @%p bra END; then; JOIN: join; END: ret;"), "join");
    EXPECT_EQ(meeting_place("@%p bra JOIN; @%p bra BAD; then; JOIN: join; ret; BAD: report; trap;", ".func"),
              "join");
    EXPECT_EQ(meeting_place("L: @%p bra SKIP; then; SKIP: latch; @%p bra L; ret;"), "latch");
}

TEST(SimRegisters, AreWhatALoopCarriesAndWhatIsLiveBesideIt) {
    const Function function =
        parse(function_of("mov.b64 %rd, 0; mov.b32 %r0, 0; mov.b32 %r1, 5; mov.b32 %r2, 0;"
                          "L: mov.b32 %r2, %r1; add.s32 %r0, %r0, %r2; add.s64 %rd, %rd, 1; @%p bra L;"))
            .functions.at(0);
    const RegisterNeeds needs = register_needs(function, control_flow(function));
    EXPECT_EQ(needs.carried, 3U);
    EXPECT_EQ(needs.most_live, 4U);  // %r1 is a constant
}

}  // namespace
}  // namespace kernelab::sim::ptx
