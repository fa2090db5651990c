find_package(nlohmann_json 3.10 REQUIRED)

add_library(kernelab_grading STATIC run.cpp sha256.cpp storage.cpp times.cpp)
target_link_libraries(kernelab_grading PUBLIC kernelab_course PRIVATE nlohmann_json::nlohmann_json)
kernelab_compile_quickly(kernelab_grading)
set_source_files_properties(sha256.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)

# The rest is built when a class is first graded.
add_library(kernelab_grader STATIC EXCLUDE_FROM_ALL
    grader.cpp hand_in.cpp intake.cpp judging.cpp lateness.cpp marking.cpp naming.cpp slurm.cpp summary.cpp)
target_link_libraries(kernelab_grader PUBLIC kernelab_grading kernelab_exchange)
add_dependencies(kernelab_grader kernelab-builder)
kernelab_compile_quickly(kernelab_grader)
