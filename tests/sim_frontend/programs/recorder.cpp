// A runtime that only prints what a program asks of it.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>

namespace {

struct Wrapper {
    int magic;
    int version;
    const char* text;
};

struct Extent {
    unsigned x, y, z;
};

// Registration comes before static objects exist.
std::map<const void*, std::string>& kernels() {
    static std::map<const void*, std::string> names;
    return names;
}

Extent pushed[2];

bool both_builds_have(const std::string& words, const Wrapper& module) {
    const char* checked = module.text + std::strlen(module.text) + 1;
    return std::strstr(module.text, words.c_str()) != nullptr &&
           std::strstr(checked, words.c_str()) != nullptr;
}

}  // namespace

extern "C" {

void __cudaRegisterLinkedBinary(void (*register_globals)(Wrapper*), Wrapper* module) {
    register_globals(module);
}

void __cudaRegisterFunction(Wrapper* module, const void* stub, const char* name) {
    if (both_builds_have(std::string(".entry ") + name + '(', *module)) kernels()[stub] = name;
}

void __cudaRegisterVar(Wrapper* module, const void* shadow, const char* name) {
    const bool begins_page = reinterpret_cast<std::uintptr_t>(shadow) % 4096 == 0;
    if (both_builds_have(name, *module) && begins_page) std::printf("%s begins a page\n", name);
}

unsigned __cudaPushCallConfiguration(Extent grid, Extent block) {
    pushed[0] = grid;
    pushed[1] = block;
    return 0;
}

int __cudaPopCallConfiguration(Extent* grid, Extent* block) {
    *grid = pushed[0];
    *block = pushed[1];
    return 0;
}

int cudaLaunchKernel(const void* stub, Extent grid, Extent block, void** arguments) {
    std::printf("%s<<<%u, %u>>>(%d)\n", kernels().at(stub).c_str(), grid.x, block.x,
                *static_cast<int*>(arguments[0]));
    return 0;
}

}  // extern "C"
