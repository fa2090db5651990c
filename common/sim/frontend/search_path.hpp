// Where headers are looked for. No file of the CUDA Toolkit can be found there, wherever that is installed.

#pragma once

#include <string_view>

#include "sim/frontend/toolchain.hpp"

namespace kernelab::sim::frontend {

class SearchPath {
public:
    /// A folder that holds a toolkit's headers, as /usr/include may, is replaced by a folder of links to its
    /// other entries. Those are kept in `cache`, unless `filled_cache` has them.
    SearchPath(const Paths& user_folders, const std::filesystem::path& cache,
               const std::filesystem::path& filled_cache);

    Arguments user_flags() const;
    Arguments system_flags_for_clang() const;
    Arguments system_flags_for_gcc() const;

    const Paths& user_folders() const { return user_; }

private:
    Paths user_;
    Paths system_;
};

/// Whether an entry of this name, beside a toolkit's cuda_runtime.h, is taken to be the toolkit's.
bool is_toolkit_name(std::string_view name);

}  // namespace kernelab::sim::frontend
