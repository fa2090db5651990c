// The library as another project uses it.

#include "search/functor.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

namespace kernelab::search {
namespace {

constexpr Method every_method[] = {Method::automatic, Method::random, Method::multistart, Method::hypersquare,
                                   Method::hypercone};

TEST(SearchFunctor, TheCountOfEvaluationsIsTrue) {
    for (const Method method : every_method) {
        for (const u64 limit : {1, 20, 129, 30'001}) {
            std::atomic<u64> calls = 0;
            std::atomic<u64> strays = 0;
            const auto bowl = [&](const double* x, int /*n*/) {
                ++calls;
                strays += x[0] < 0.5 || x[0] > 2 || x[1] < -1 || x[1] > 1;
                return x[0] * x[0] + x[1] * x[1];
            };
            const Problem problem = make_functor_problem(bowl, {{0.5, 2}, {-1, 1}});
            EXPECT_EQ(minimize(problem, {.method = method, .max_evaluations = limit}).evaluations, limit);
            EXPECT_EQ(calls, limit) << name_of(method);
            EXPECT_EQ(strays, 0) << name_of(method);
        }
    }
}

TEST(SearchFunctor, ItsExceptionReachesTheCallerFromAnyThread) {
    const auto seldom_throws = [](const double* x, int /*n*/) {
        return x[0] > 0.999999 ? throw std::domain_error("no") : x[0];
    };
    const Problem problem = make_functor_problem(seldom_throws, {{0, 1}});
    EXPECT_THROW(minimize(problem, {.method = Method::random, .threads = 3}), std::domain_error);
}

}  // namespace
}  // namespace kernelab::search
