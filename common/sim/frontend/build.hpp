// One attempt to compile one file.

#pragma once

#include "sim/frontend/commands.hpp"
#include "sim/frontend/compiler.hpp"
#include "sim/frontend/leniency.hpp"

namespace kernelab::sim::frontend {

struct Product {
    std::vector<Diagnostic> diagnostics;
    Paths inputs;
    std::string ptx;
    std::string checked_ptx;
    std::string object;

    bool succeeded() const;
};

Product build_cuda_file(const CompileJob& job, const Options& options, const SearchPath& search_path,
                        const Leniency& leniency);

Product build_host_file(const CompileJob& job, const Options& options, const SearchPath& search_path);

std::vector<std::string> preprocess_file(const CompileJob& job, const Options& options,
                                         const SearchPath& search_path);

}  // namespace kernelab::sim::frontend
