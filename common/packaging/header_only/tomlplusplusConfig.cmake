# The preset `package` finds toml++ through this, which compiles it in: an unpacked tarball must start on a
# machine that lacks the shared library.

find_path(KERNELAB_TOML_HEADERS toml++/toml.h REQUIRED)
add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
target_include_directories(tomlplusplus::tomlplusplus INTERFACE "${KERNELAB_TOML_HEADERS}")
