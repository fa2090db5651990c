// A task's formula as a CUDA functor. It is written from the program alone: no text of the user's is in it.

#pragma once

#include <string>

#include "search/task.hpp"

namespace kernelab::search {

/// The definition of `struct Formula`, for the namespace kernelab::search, after portable/basics.cuh, or
/// for a guarded task portable/enclosure.cuh.
std::string cuda_source(const Task& task);

}  // namespace kernelab::search
