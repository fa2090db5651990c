// The parameters of a test that runs formulas by every method, on the CPU and, where it can, on a GPU.

#pragma once

#include <gtest/gtest.h>

#include <string>
#include <tuple>

#include "search/search.hpp"

namespace kernelab::search {

using MethodAndBackend = std::tuple<Method, Backend>;

inline auto methods_and_backends() {
#ifdef KERNELAB_NVRTC
    const auto backends = testing::Values(Backend::openmp, Backend::cuda);
#else
    const auto backends = testing::Values(Backend::openmp);
#endif
    return testing::Combine(testing::Values(Method::automatic, Method::random, Method::multistart,
                                            Method::hypersquare, Method::hypercone),
                            backends);
}

inline std::string method_on_backend(const testing::TestParamInfo<MethodAndBackend>& both) {
    return std::string(name_of(std::get<0>(both.param))) + "_on_" +
           std::string(name_of(std::get<1>(both.param)));
}

}  // namespace kernelab::search
