# The checks, each an observer of the machine.

add_library(kernelab_sim_checks STATIC
    addresses.cpp copy_hazards.cpp happens_before.cpp history.cpp naming.cpp pending_launches.cpp races.cpp
    rehearsals.cpp suspects.cpp synchronization.cpp unset_values.cpp written_bytes.cpp)
target_link_libraries(kernelab_sim_checks PUBLIC kernelab_sim_machine)
target_compile_options(kernelab_sim_checks PRIVATE -O2)
set_target_properties(kernelab_sim_checks PROPERTIES UNITY_BUILD ${KERNELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
