// The links, commands and paths of every handout and page.

#include <gtest/gtest.h>

#include "commands.hpp"
#include "os/files.hpp"
#include "os/text.hpp"
#include "page.hpp"
#include "paths.hpp"

namespace kernelab::docs {
namespace {

/// A line for each fault.
std::string faults_in(const std::string& path, const std::string& markdown) {
    std::string faults;
    const auto note = [&](const std::string& what, const kit::Problem& problem) {
        if (problem) faults += path + ": `" + what + "`: " + *problem + "\n";
    };
    const Page page = read_page(markdown);
    for (const std::string& link : page.links) note(link, check_link(SOURCE "/" + path, link));
    for (const Code& code : page.code) {
        note(os::join(code.words, " "), check_lab_command(code));
        note(os::join(code.words, " "), check_cmake_command(code));
        for (const std::string& word : code.words) note(word, check_path(word));
    }
    return faults;
}

TEST(Docs, NameOnlyWhatExists) {
    int pages = 0;
    std::string faults;
    for (const std::string& path : project_paths()) {
        if (!path.ends_with(".md") || path.starts_with("tests/")) continue;
        faults += faults_in(path, os::read_text(SOURCE "/" + path));
        ++pages;
    }
    EXPECT_GT(pages, 1);
    EXPECT_TRUE(faults.empty()) << faults;
}

TEST(Docs, APlantedFaultIsFoundAndItsCorrectionIsNot) {
    struct Planted {
        std::string right, from, to;
    };
    const Planted cases[] = {
        {"[a](../README.md)", "README", "READ"},
        {"![a](../LICENSE)", "../", ""},
        {"[a](../README.md#kernelab)", "#kernelab", "#kernel"},
        {"| a |\n|---|\n| `./lab check 3:add` |", "check", "chekc"},
        {"`./lab check 3:add`", "add", "plus"},
        {"`kernelab check 3 --solutions`", "--solutions", "--solution"},
        {"`./lab check [LAB[:STAGE]] --on cpu`", "cpu", "tpu"},
        {"`./lab check 8:texture --variant median`", "median", "mean"},
        {"`./lab report 3`", "3", "3:add"},
        {"`./lab bench 4 -- --size 16384`", "--size", "--sise"},
        {"`lab grade --lab 3`", "3", "33"},
        {"```sh\n./lab list && A=b ./lab grade a.zip \\\n  --out run  # --wrong\n```", "--out run", ""},
        {"```sh\n./lab search --formula \"x < 1; y\" --json > out\n```", "--json", "--jason"},
        {"`cmake --workflow --preset 03-vectors`", "--workflow ", ""},
        {"`cmake --build build/cpu --target kernelab 03-vectors -j 2`", "03-vectors", "03-vector"},
        {"`gdb build/default/bin/03-vectors`", "03", "04"},
        {"`labs/NN-name/lab.toml`", "toml", "yaml"},
        {"`kit/buffer.hpp`", "kit", "os"},
    };
    for (const auto& [right, from, to] : cases) {
        EXPECT_EQ(faults_in("docs/page.md", right), "");
        EXPECT_NE(faults_in("docs/page.md", os::replace_all(right, from, to)), "") << right << " with " << to;
    }
}

}  // namespace
}  // namespace kernelab::docs
