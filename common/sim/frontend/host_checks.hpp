// Host code is built with the sanitizers' instrumentation, but not their runtimes: cudart/client has the
// hooks.

#pragma once

#include "sim/frontend/toolchain.hpp"

namespace kernelab::sim::frontend {

/// For Clang.
Arguments checking_flags();

/// For objcopy. They turn a checked object's calls of libraries into calls of the runtime's stand-ins.
Arguments redirection_flags();

}  // namespace kernelab::sim::frontend
