# Read by CPack. A course folder builds itself, so the .deb depends on all that its launcher would install.

if(CPACK_GENERATOR STREQUAL "DEB")
    execute_process(COMMAND bash "${CPACK_KERNELAB_LAUNCHER}" --debian-packages
        OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${packages}")
endif()
