# Read by CPack. A course folder builds itself, so the .deb depends on all that its launcher would install.

if(CPACK_GENERATOR STREQUAL "DEB")
    execute_process(COMMAND bash "${CPACK_KERNELAB_SOURCE}/lab" --debian-packages
        OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" packages "${packages}")

    # A package for a distribution that lacks Clang 22 gets it from conda-forge, as it is installed.
    execute_process(COMMAND apt-cache show clang-22 RESULT_VARIABLE lacks_clang OUTPUT_QUIET ERROR_QUIET)
    if(lacks_clang)
        list(REMOVE_ITEM packages clang-22 libomp-22-dev)
        list(APPEND packages ca-certificates python3-pip)
        set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CPACK_KERNELAB_BUILD}/postinst")
        set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
        file(COPY_FILE "${CPACK_KERNELAB_SOURCE}/common/packaging/install_clang.sh" "${CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA}")
    endif()
    list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
