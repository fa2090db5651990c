#include "sim/cudart/client/device_path.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

namespace kernelab::sim::cudart {
namespace {

/// Where the dynamic linker would look for one of the program's libraries.
std::vector<std::string> library_folders() {
    void* program = dlopen(nullptr, RTLD_LAZY);
    Dl_serinfo sizes{};
    if (program == nullptr || dlinfo(program, RTLD_DI_SERINFOSIZE, &sizes) != 0) return {};
    std::vector<Dl_serinfo> room(sizes.dls_size / sizeof sizes + 1, sizes);
    if (dlinfo(program, RTLD_DI_SERINFO, room.data()) != 0) return {};
    const Dl_serpath* paths = room.front().dls_serpath;
    std::vector<std::string> folders;
    for (unsigned i = 0; i < sizes.dls_cnt; ++i) folders.emplace_back(paths[i].dls_name);
    return folders;
}

}  // namespace

// This library may have been moved since it was compiled, so the folder is given when a program is linked: as
// a run path, which is the one kind of string that a linker's option can leave for a program to read.
std::string device_path() {
    if (const char* named = std::getenv("KERNELAB_SIM_DEVICE")) return named;
    for (const std::string& folder : library_folders()) {
        std::string candidate = folder + "/kernelab-device";
        if (access(candidate.c_str(), F_OK) == 0) return candidate;
    }
    return {};
}

}  // namespace kernelab::sim::cudart
