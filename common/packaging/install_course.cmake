# Installs the course that `kernelab init` copies. It is made by that same command, which knows what is private.

string(RANDOM suffix)
set(aside "${kernelab_build}/course-${suffix}")
execute_process(COMMAND "${kernelab_tool}" init "${aside}/course" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

# The course's build takes every file that it finds, so none of an earlier version may stay.
file(REMOVE_RECURSE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/kernelab/course")

# One by one, so that all can read them whatever our umask is.
file(GLOB_RECURSE files RELATIVE "${aside}" "${aside}/*")
foreach(file IN LISTS files)
    file(READ "${aside}/${file}" start LIMIT 2 HEX)
    set(type FILE)
    if(start STREQUAL "2321")  # "#!"
        set(type PROGRAM)
    endif()
    cmake_path(GET file PARENT_PATH folder)
    file(INSTALL "${aside}/${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/share/kernelab/${folder}" TYPE ${type}
        NO_SOURCE_PERMISSIONS MESSAGE_NEVER)
endforeach()
message(STATUS "Installing: $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/kernelab/course")
file(REMOVE_RECURSE "${aside}")
