find_package(nlohmann_json 3.10 REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)

# The stored run. All of this is built when it is first needed.
add_library(kernelab_grading STATIC EXCLUDE_FROM_ALL
    best_marks.cpp date_words.cpp dates.cpp migration.cpp naming.cpp run.cpp sha256.cpp storage.cpp times.cpp)
target_link_libraries(kernelab_grading
    PUBLIC kernelab_course kernelab_exchange PRIVATE nlohmann_json::nlohmann_json ICU::i18n ICU::uc)
kernelab_compile_quickly(kernelab_grading)
set_source_files_properties(sha256.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

add_library(kernelab_grader STATIC EXCLUDE_FROM_ALL
    admission.cpp assessment.cpp attempts.cpp changes.cpp choice.cpp definitions.cpp enrolment.cpp grader.cpp
    groups.cpp hand_in.cpp hand_in_times.cpp intake.cpp judging.cpp lateness.cpp marking.cpp matching.cpp slurm.cpp)
target_link_libraries(kernelab_grader PUBLIC kernelab_grading)
add_dependencies(kernelab_grader kernelab-builder)
kernelab_compile_quickly(kernelab_grader)
