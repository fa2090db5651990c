# Installs the course that `kernelab init` copies. It is made by that same command, which knows what is private.

string(RANDOM suffix)
set(aside "${kernelab_build}/course-${suffix}")
execute_process(COMMAND "${kernelab_tool}" init "${aside}/course" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

# The course's build takes every file that it finds, so none of an earlier version may stay.
file(REMOVE_RECURSE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/kernelab/course")
file(INSTALL "${aside}/course" DESTINATION "${CMAKE_INSTALL_PREFIX}/share/kernelab" NO_SOURCE_PERMISSIONS MESSAGE_NEVER)
message(STATUS "Installing: $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/kernelab/course")
file(REMOVE_RECURSE "${aside}")
