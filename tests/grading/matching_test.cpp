// Whose a submission is.

#include "desk.hpp"

namespace kernelab::grading {
namespace {

class Matching : public Desk {
protected:
    Totals graded(const Files& files, const std::string& roster) {
        fs::remove_all(out);
        return totals_after(files, {.roster = sheet(roster)});
    }

    const std::string canvas =
        "Student,ID,SIS Login ID,Section\n\"Roe, Jane\",101,jroe,A\n\"Poe, Ed\",102,epoe,A\n\"Li, "
        "Bo\",103,bli,A\n";
    const std::string worksheet =
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
        "Participant 7,Jane Roe,j@x.org,,,5\nParticipant 8,Ed Poe,e@x.org,,,5\n";
};

TEST_F(Matching, CanvassNumberIsLookedUpInItsOwnColumn) {
    const std::string gradebook =
        "Student,ID,SIS Login ID,Section,Lab 90 (1)\nPoints Possible,,,,5\n"
        "\"Roe, Jane\",500,600,A,\n\"Poe, Ed\",600,700,A,\n";
    EXPECT_EQ(graded({{"poeed_600_901_twice.cu", right}}, gradebook), (Totals{{"600", "0"}, {"700", "4"}}));
    EXPECT_TRUE(holds(fill(gradebook).csv, "500,600,A,0\n\"Poe, Ed\",600,700,A,4\n"));

    fs::remove_all(out);
    grade_files({{"poeed_600_901_twice.cu", right}});
    EXPECT_TRUE(holds(fill(gradebook).csv, "500,600,A,\n\"Poe, Ed\",600,700,A,4\n"));
}

TEST_F(Matching, CanvassNamesAreSqueezedInManyWays) {
    EXPECT_EQ(graded({{"garcíaoneilmaría_1_901_twice-0f8fad5b-d9cb-469f-a165-70867728950e.cu", right},
                      {"mllerjrg_2_902_twice-7.cu", right},
                      {"_3_903_twice.cu", right},
                      {"roejaneann_4_904_twice.cu", right}},
                     "Student,ID,SIS Login ID\n\"García O'Neil, María\",1,a\n\"Müller, "
                     "Jörg\",2,b\n李雷,3,c\nJane Roe,4,d\n"),
              (Totals{{"a", "4"}, {"b", "4"}, {"c", "4"}, {"d", "4"}}));
}

TEST_F(Matching, CanvasMayHideTheNames) {
    set_deadline();
    const Files files = {{"anon_x7Kq2_901_twice.cu", right},
                         {"anon_X7kq2_902_twice.cu", wrong},
                         {"LATE_anon_12345_903_twice.cu", right}};
    EXPECT_EQ(totals_after(files),
              (Totals{{"anon_x7Kq2", "4"}, {"anon_X7kq2", "0"}, {"anon_12345", "held"}}));
    EXPECT_EQ(graded(files, "login,anonymous id\na,x7Kq2\nb,X7kq2\nc,12345\nd,zzzzz\n"),
              (Totals{{"a", "4"}, {"b", "0"}, {"c", "held"}, {"d", "0"}}));
    EXPECT_EQ(graded(files, canvas), (Totals{{"jroe", "held"}, {"epoe", "held"}, {"bli", "held"}}));
}

TEST_F(Matching, AGroupOnCanvasIsHeldUntilItsMembersAreKnown) {
    EXPECT_EQ(graded({{"thewarps_101_901_twice.cu", right}}, canvas),
              (Totals{{"jroe", "held"}, {"epoe", "held"}, {"bli", "held"}}));
    EXPECT_TRUE(holds(read_run(out).unmatched.at(0).reason, "--groups"));
    const fs::path groups = sheet(
        "name,canvas_user_id,user_id,login_id,sections,group_name\n"
        "Jane Roe,101,,jroe,A,The Warps\nEd Poe,102,,epoe,A,The Warps\nBo Li,103,,bli,A,\n");
    EXPECT_EQ(totals_after({}, {.groups = groups}), (Totals{{"jroe", "4"}, {"epoe", "4"}, {"bli", "0"}}));
    EXPECT_EQ(totals_after({{"thewarps_102_902_sum_to.cpp", sum}}, {.roster = sheet(canvas)}),
              (Totals{{"jroe", "5"}, {"epoe", "5"}, {"bli", "0"}}));
    EXPECT_EQ(totals_with_marks("the warps,report,2,3,\n"),
              (Totals{{"jroe", "7"}, {"epoe", "7"}, {"bli", "0"}}));
}

TEST_F(Matching, MoodlesNumberMustAgreeWithItsName) {
    const Files group = {{"Tigers_7_assignsubmission_file/twice.cu", right}};
    EXPECT_EQ(graded(group, worksheet), (Totals{{"j@x.org", "held"}, {"e@x.org", "held"}}));
    EXPECT_EQ(graded({{"Jane Roe_7_assignsubmission_file/twice.cu", right},
                      {"Participant_8_assignsubmission_file_twice.cu", scattered}},
                     worksheet),
              (Totals{{"j@x.org", "4"}, {"e@x.org", "2"}}));
    for (const std::string header :
         {"Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade\n",
          "Tunniste,Koko nimi,Sähköposti,Tila,Ryhmä,Arviointi,Enimmäisarvosana\n"}) {
        EXPECT_EQ(
            graded(group,
                   header +
                       "Participant 7,Jane Roe,j@x.org,x,Lions,,5\nParticipant 8,Ed Poe,e@x.org,y,Tigers,,5\n"
                       "Participant 9,Bo Li,b@x.org,y,Tigers,,5\n"),
            (Totals{{"j@x.org", "0"}, {"e@x.org", "4"}, {"b@x.org", "4"}}));
    }
}

TEST_F(Matching, NamesakesAreHeldAndTheOthersAreNot) {
    EXPECT_EQ(graded({{"Ирина Ким_7_assignsubmission_file_/twice.cu", right},
                      {"Al Ng_9_assignsubmission_file/twice.cu", right}},
                     "First name,Last name,ID number\nИрина,Ким,s1\nBo,Li,s2\nAl,Ng,s3\nAl,Ng,s4\n"),
              (Totals{{"s1", "4"}, {"s2", "0"}, {"s3", "held"}, {"s4", "held"}}));
}

TEST_F(Matching, ThePrefixIsTheOneThatFindsMostOfTheRoster) {
    const Files files = {{"lab3-mia-lin/twice.cu", right}, {"lab3-mia-roe/twice.cu", scattered}};
    EXPECT_EQ(graded(files, "id\nmia-lin\nmia-roe\nlin\n"),
              (Totals{{"mia-lin", "4"}, {"mia-roe", "2"}, {"lin", "0"}}));
    EXPECT_EQ(totals_after({{"lab3-mia-lin/sum_to.cpp", sum}}),
              (Totals{{"mia-lin", "5"}, {"mia-roe", "2"}, {"lin", "0"}}));
    EXPECT_EQ(
        graded(files, "id\nmia-lin\nmia-roe\nlin\nroe\nzed\n"),
        (Totals{{"mia-lin", "held"}, {"mia-roe", "held"}, {"lin", "held"}, {"roe", "held"}, {"zed", "0"}}));
    EXPECT_EQ(
        graded({{"lab3-mia-lin/twice.cu", right}, {"lab3-al/twice.cu", right}, {"lab3-bo/twice.cu", right}},
               "id\nal\nbo\nlin\n")["lin"],
        "held");
}

TEST_F(Matching, HalfOfAStrangersNameIsNoPrefix) {
    EXPECT_EQ(graded({{"mia-lin/twice.cu", right}, {"al/twice.cu", wrong}}, "id\nal\nlin\n")["lin"], "held");
}

TEST_F(Matching, WorkThatMayBeTwoStudentsIsHeld) {
    const Totals held = {{"alee", "held"}, {"bli", "held"}};
    EXPECT_EQ(graded({{"lab3-alee-bli/twice.cu", right}}, "id\nalee\nbli\n"), held);
    EXPECT_EQ(totals_after({}, {.groups = sheet("id,group\nalee,g\nbli,g\n")}),
              (Totals{{"alee", "4"}, {"bli", "4"}}));
    EXPECT_EQ(graded({{"janeroeedpoe_101_901_twice.cu", right}}, canvas)["epoe"], "held");
    EXPECT_EQ(graded({{"mia-lin_twice.cu", right}, {"al/twice.cu", right}}, "id\nmia\nal\n")["mia"], "held");
    EXPECT_EQ(graded({{"Jane Roe_7_assignsubmission_file/twice.cu", wrong},
                      {"Jane Roe_99_assignsubmission_file/twice.cu", right}},
                     worksheet)["j@x.org"],
              "held");
}

TEST_F(Matching, ANewRosterCanPutAMatchInDoubt) {
    EXPECT_EQ(
        graded({{"Al Ng_9_assignsubmission_file/twice.cu", right}}, "id,name,login\n1,Al Ng,ang\n")["1"],
        "4");
    EXPECT_EQ(totals_after({}, {.roster = sheet("id,name\n1,Al Ng\n2,Al Ng\n")}),
              (Totals{{"1", "held"}, {"2", "held"}}));
    EXPECT_TRUE(holds(error_of([&] { grade_files({}, {.roster = sheet("id,name,login\n1,Bo Li,bli\n")}); }),
                      "only numbers the rows"));
}

TEST_F(Matching, CanvassTestStudentIsNobody) {
    EXPECT_EQ(
        graded({{"studenttest_9_901_twice.cu", right}, {"libo_103_902_twice.cu", right}}, canvas)["jroe"],
        "0");
}

TEST_F(Matching, UnmatchedWorkHoldsEveryZeroUntilItIsSettled) {
    const std::string roster = "id\nada\nbo\ncy\n";
    EXPECT_EQ(graded({{"ada/twice.cu", wrong}, {"b0/twice.cu", right}}, roster),
              (Totals{{"ada", "0"}, {"bo", "held"}, {"cy", "held"}}));
    EXPECT_EQ(totals_after({{"ada/twice.cu", right}})["cy"], "held");
    EXPECT_EQ(totals_after({{"bo/twice.cu", right}})["cy"], "held");

    fs::remove_all(out);
    grade_files({{"ada/twice.cu", wrong}, {"b0/twice.cu", right}},
                {.submissions = submissions, .roster = sheet(roster)});
    EXPECT_EQ(totals_after({{"ada/twice.cu", wrong}, {"bo/twice.cu", right}}, {.submissions = submissions}),
              (Totals{{"ada", "0"}, {"bo", "4"}, {"cy", "0"}}));

    graded({{"ada/twice.cu", wrong}, {"gone/twice.cu", right}}, roster);
    EXPECT_EQ(totals_after({}, {.removals = {"gone"}})["cy"], "0");
    EXPECT_TRUE(read_run(out).unmatched.empty());
}

TEST_F(Matching, ALooseFileGoesByTheIdThatItStartsWith) {
    EXPECT_EQ(graded({{"ada_twice.cu", right},
                      {"ada_sum_to.cpp", sum},
                      {"bo-twice.cu", scattered},
                      {"notes.txt", "x"}},
                     "id\nada\nbo\ncy\n"),
              (Totals{{"ada", "5"}, {"bo", "2"}, {"cy", "0"}}));
}

TEST_F(Matching, ARostersGroupsShareMarksOnlyIfTheyActAsTeams) {
    const std::string pairs = "id,group\na,1\nb,1\nc,2\nd,2\ne,\n";
    EXPECT_EQ(graded({{"a/twice.cu", right}, {"d/twice.cu", scattered}}, pairs),
              (Totals{{"a", "4"}, {"b", "4"}, {"c", "2"}, {"d", "2"}, {"e", "0"}}));

    EXPECT_EQ(totals_after({{"b/sum_to.cpp", sum}})["b"], "held");
    EXPECT_TRUE(holds(error_of([&] { grade_files({}, {.groups = sheet(pairs), .removals = {"a"}}); }),
                      "the work of the group"));
    EXPECT_EQ(graded({{"a/twice.cu", right}}, pairs)["b"], "held");

    const Files apart = {
        {"a/twice.cu", right}, {"b/twice.cu", wrong}, {"c/twice.cu", wrong}, {"d/twice.cu", scattered}};
    EXPECT_EQ(graded(apart, pairs)["b"], "held");
    EXPECT_EQ(totals_after({}, {.no_groups = true}),
              (Totals{{"a", "4"}, {"b", "0"}, {"c", "0"}, {"d", "2"}, {"e", "0"}}));

    const Totals tutorial = graded(apart, "id,group\na,A\nb,A\nc,A\nd,A\ne,A\nf,A\ng,A\n");
    EXPECT_EQ(tutorial,
              (Totals{{"a", "4"}, {"b", "0"}, {"c", "0"}, {"d", "2"}, {"e", "0"}, {"f", "0"}, {"g", "0"}}));
}

TEST_F(Matching, AGroupHasItsLatestExtension) {
    set_deadline("[[extension]]\nstudent = 'b'\nlab = '90'\ndays = 1\n");
    EXPECT_EQ(totals_after({{"red/twice.cu", right}}, {.groups = sheet("id,team\na,Red\nb,red\n"),
                                                       .times = sheet("group,time\nred,2027-03-17 12:00\n")}),
              (Totals{{"a", "3"}, {"b", "3"}}));
}

TEST_F(Matching, AnyIdOfTheStudentOrTheGroupPicksTheVariant) {
    add_variants();
    const course::Course course(root);
    const auto variant_of = [&](const std::string& id) {
        return course::variant_for({}, course.lab("90"), id).name;
    };
    std::string address = "ada@x.org";
    while (variant_of(address) != "plain") address += "g";
    ASSERT_EQ(variant_of("ada") + variant_of("cy"), "squaresplain");

    EXPECT_EQ(graded({{"ada/sum_to.cpp", squares}}, "email\n" + address + "\n")[address], "1");
    EXPECT_EQ(graded({{"cy/sum_to.cpp", squares}}, "id,group\ncy,g\nada,g\n"),
              (Totals{{"ada", "1"}, {"cy", "1"}}));
    EXPECT_EQ(graded({{"cy/sum_to.cpp", squares}, {"ada/sum_to.cpp", "long sum_to(int) { return 1; }"}},
                     "id\ncy\nada\n"),
              (Totals{{"ada", "0"}, {"cy", "held"}}));
    EXPECT_TRUE(
        holds(gradebook::feedback_page(gradebook::read_book(out), 1), "It solves the variant squares"));
}

TEST_F(Matching, NamesThatAreNotUtf8NeedTheirEncoding) {
    const Files files = {{"\x8E\xAB\xEF/twice.cu", right}, {"\x80\xAD\xEF/twice.cu", wrong}};
    EXPECT_TRUE(holds(error_of([&] { grade_files(files); }), "--encoding"));
    EXPECT_EQ(totals_after(files, {.encoding = "cp866"}), (Totals{{"Оля", "4"}, {"Аня", "0"}}));
    EXPECT_EQ(totals_after({{"bo/\x8B\xA0\xA1/twice.cu", right}, {"cy/twice.cu", right}})["bo"], "4");
}

}  // namespace
}  // namespace kernelab::grading
