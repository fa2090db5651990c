#include <gtest/gtest.h>

#include <random>

#include "course/exchange/encoding.hpp"
#include "course/exchange/roster.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::exchange {
namespace {

class Rosters : public testing::Test {
protected:
    Roster read(const std::string& bytes) const {
        os::write_file(list, bytes);
        return read_roster(list);
    }

    /// "id=name; id=name", or the error.
    std::string people(const std::string& bytes) const {
        try {
            std::vector<std::string> pairs;
            for (const Person& person : read(bytes).people) pairs.push_back(person.id + "=" + person.name);
            return os::join(pairs, "; ");
        } catch (const std::runtime_error& error) {
            return os::replace_all(error.what(), list.string(), "FILE");
        }
    }

    const os::TemporaryFolder scratch;
    const std::filesystem::path list = scratch / "roster.csv";
};

TEST_F(Rosters, ReadTheSameHoweverTheyAreSaved) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string("id\tname\r\n007\tJos\xE9, A\r\nb\tBo\r\n")) utf16 += {letter, '\0'};
    for (const std::string& bytes : std::vector<std::string>{
             "id,name\n007,\"José, A\"\nb,Bo", "\xEF\xBB\xBFID;Name\r\n007;José, A\r\nb;Bo\r\n", utf16,
             "id;name\n007;Jos\xE9, A\nb;Bo\n", "id, name\n007, \"José, A\"\nb, Bo\n",
             "sep=;\nCUDA, autumn;\n;\n Student_ID ;Full name;\n\n007 ;José, A;\n;;\nb;Bo\n",
             "name|id\rJosé, A|=\"007\"\rname|id\rBo|b\r"})
        EXPECT_EQ(people(bytes), "007=José, A; b=Bo") << bytes;
}

TEST(Csv, TakesQuotationMarksAsTheyWereMeant) {
    const Csv csv = parse_csv("\"a,\"\"b\"\"\nc\" ,,\"\"\n\n5\" disk,x\n\"Bo \"B\" Li\",\"CUDA\" list,", ',');
    EXPECT_EQ(csv.trouble, Csv::Trouble::none);
    EXPECT_EQ(csv.rows,
              (std::vector<Cells>{
                  {"a,\"b\"\nc", "", ""}, {""}, {"5\" disk", "x"}, {"Bo \"B\" Li", "\"CUDA\" list", ""}}));
    EXPECT_EQ(parse_csv(std::string(column_limit, ','), ',').trouble, Csv::Trouble::too_large);
    EXPECT_EQ(parse_csv(std::string(row_limit + 1, '\n'), ',').trouble, Csv::Trouble::too_large);
}

TEST_F(Rosters, SayWhichCodePageWasGuessed) {
    const Roster roster = read("id;name\na;\xCE\xEB\xE5\xED\xE0\n");
    EXPECT_EQ(roster.people.at(0).name, "Олена");
    EXPECT_NE(roster.problems.at(0).find("windows-1251"), std::string::npos);
}

TEST_F(Rosters, MayBeAPlatformsGradebook) {
    const Roster canvas = read(
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\n,,,,,Manual Posting\n    Points "
        "Possible,,,,,12\n"
        "\"Lee, Ann\",41,S1,alee,A,\n\"Student, Test\",99,,3f2a,A,\n");
    ASSERT_EQ(canvas.people.size(), 1U);
    EXPECT_EQ(canvas.people[0].id, "alee");
    EXPECT_TRUE(canvas.problems.empty());
    for (const char* key : {"ALEE", "41", "s1", "Ann Lee"}) EXPECT_EQ(canvas.find(key).size(), 1U) << key;
    EXPECT_EQ(
        people("First name,Surname,ID number,Email address\nAnn,Lee,7,a@example.org\nBo,Li,,b@example.org\n"),
        "7=Ann Lee; b@example.org=Bo Li");
}

TEST_F(Rosters, NeverGuessBetweenTwoStudents) {
    const Roster roster = read("id,name\na,Ann Lee\nb,Ann Lee\nc,Cy\nC,Other\nd,Di\nd,Di\n,Nobody\n");
    EXPECT_EQ(roster.find("lee, ann").size(), 2U);
    EXPECT_TRUE(roster.find("c").empty());
    EXPECT_EQ(roster.find("d").size(), 1U);
    EXPECT_TRUE(roster.find("").empty());
    EXPECT_EQ(roster.problems.size(), 3U);
}

TEST_F(Rosters, NameTheCauseOfARefusal) {
    EXPECT_TRUE(people("a,Ann\n").starts_with("FILE has no header"));
    EXPECT_TRUE(people("name\nAnn\n").starts_with("FILE has no column of ids"));
    EXPECT_TRUE(people("id,id\na,b\n").starts_with("FILE has two columns"));
    EXPECT_TRUE(people("id\n").starts_with("FILE lists no student"));
    EXPECT_TRUE(people("PK\x03\x04").starts_with("FILE is a workbook"));
    EXPECT_TRUE(people("id,name\n\na,Lee, Ann\n").starts_with("FILE, row 3 has more cells"));
    EXPECT_TRUE(people("id,name\na,\"Ann\nb,Bo\n").starts_with("FILE, row 2: a quotation mark"));
    EXPECT_TRUE(people("id,name\na,\"Ann\nb,\"Bo\"\nc,Cy\n").starts_with("FILE, row 2: a quotation mark"));
    EXPECT_TRUE(people("id\n2.02E+11\n").starts_with("FILE, row 2: a spreadsheet has rounded"));
}

TEST_F(Rosters, CellsSurviveWritingAndReading) {
    std::mt19937 random(6);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
    for (int round = 0; round < 100; ++round) {
        Cells cells = {"x", "", ""};
        for (int i = 0; i < 10; ++i) cells[1 + random() % 2] += "a \",;\t\n=|"[random() % 9];
        os::write_file(list, to_csv({{"id", "b", "c"}, cells}, ",;\t"[round % 3]));
        EXPECT_EQ(read_sheet(list, {"id"}).rows.at(0).cells, cells);
    }
}

TEST(Cells, AFormulaStaysText) {
    for (const std::string text : {"=1+1", "+1", "-x", "@a"}) {
        EXPECT_EQ(as_text(text), "'" + text);
        EXPECT_EQ((Row{1, {as_text(text)}}.text(0)), text);
    }
    EXPECT_EQ(as_text("O'Neil"), "O'Neil");
}

TEST(Cells, NumbersHaveOneReading) {
    EXPECT_EQ(read_number(" 7,5", ""), 7.5);
    EXPECT_EQ(read_number("\u22122", ""), -2);
    EXPECT_EQ(read_number("", ""), std::nullopt);
    for (const char* text : {"1,250", "1.2.3", "nan", "inf", "7 points", "50%"})
        EXPECT_THROW(read_number(text, ""), std::runtime_error) << text;
    EXPECT_EQ(write_number(7.499), "7.5");
    EXPECT_EQ(write_number(-0.001), "0");
}

TEST(Names, FoldCaseAndAccentsInAnyScript) {
#ifndef KERNELAB_LIBUTF8PROC
    GTEST_SKIP() << "utf8proc is not installed";
#endif
    EXPECT_EQ(fold("JOSE\u0301\u00A0 ЇЖАК "), "josé їжак");
}

}  // namespace
}  // namespace kernelab::exchange
