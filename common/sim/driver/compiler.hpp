// The one place that knows how to build a program for the simulator.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/report.hpp"

namespace kernelab::sim {

struct CompileJob {
    /// A .cu file gets every check. Any other is host code: optimized, with its steps counted.
    std::filesystem::path source;
    std::filesystem::path object;
    std::vector<std::string> flags;      ///< for g++: -I, -D, warnings
    std::filesystem::path dependencies;  ///< if given, gets a Makefile rule with the headers that were read
    bool checks_host_file = false;       ///< host code's accesses are checked too, which slows it
    /// Headers that count as `source` does for BuildResult's lists. Each must end with end_of_own_header.
    std::vector<std::filesystem::path> own_headers;
};

/// The preprocessor's output shows by this line whether a header has passed itself off as the system's.
inline constexpr const char* end_of_own_header = "\n\n#pragma nv_end_of_header\n";

/// Something that a user's file holds, after preprocessing.
struct Mention {
    std::string name;
    Place place;
};

struct BuildResult {
    bool succeeded = false;
    std::string diagnostics;  ///< what the compiler or the linker said, warnings too

    /// CUDA that the simulator lacks, such as "inline PTX" or "Thrust". The build fails if there is any.
    std::vector<Mention> unsupported;
    /// The headers that `source` itself includes, as it spells them, such as "cstdio".
    std::vector<Mention> includes;
    /// Each use in `source` of asm, a pragma ("pragma omp", "pragma GCC"), an attribute ("attribute
    /// no_sanitize"), a compiler built-in ("__builtin_trap"), a "line directive" or the simulator's own names
    /// ("simulator").
    std::vector<Mention> extensions;
    /// Where a file with __host__ functions tests __CUDA_ARCH__. Here the host takes the device's branch too.
    std::vector<Place> architecture_tests;
};

bool is_cuda_source(const std::filesystem::path& file);

/// Throws std::runtime_error if the source cannot be read, or is larger than 16 MiB.
BuildResult compile(const CompileJob& job);

/// Links objects and libraries with the simulator's runtime and OpenMP. `flags` go to g++ last.
BuildResult link(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& program,
                 const std::vector<std::string>& flags = {});

/// Whether compile() itself makes objects refer to this (mangled) symbol: hooks, launches, intrinsics.
bool is_runtime_symbol(const std::string& symbol);

/// The symbol as the source meant it. compile() sends some calls, such as printf, to the simulator.
std::string source_name(const std::string& symbol);

/// Changes whenever the compiler, its flags, the simulator's headers or its runtime do. For caches.
std::string toolchain_stamp();

}  // namespace kernelab::sim
