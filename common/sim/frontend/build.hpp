// One attempt to compile one file.

#pragma once

#include <map>
#include <optional>

#include "os/files.hpp"
#include "sim/frontend/commands.hpp"
#include "sim/frontend/compiler.hpp"
#include "sim/frontend/diagnostics.hpp"

namespace kernelab::sim::frontend {

/// Text that the compiler reads in place of a file's, by the file's path.
using Replacements = std::map<std::string, std::string>;

struct Product {
    std::vector<Diagnostic> diagnostics;
    Paths inputs;
    std::string ptx;
    std::string checked_ptx;
    std::string object;

    bool succeeded() const;
};

Product build_cuda_file(const CompileJob& job, const Options& options, const SearchPath& search_path,
                        const Replacements& replacements);

Product build_host_file(const CompileJob& job, const Options& options, const SearchPath& search_path);

}  // namespace kernelab::sim::frontend
