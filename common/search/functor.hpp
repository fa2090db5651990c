// Objectives in C++, for the CPU back ends. functor.cuh adds the GPU.
//
//     const auto bowl = [](const double* x, int) { return x[0] * x[0] + x[1] * x[1]; };
//     const Result result = minimize(make_functor_problem(bowl, {{-1, 1}, {-1, 1}}), {});
//
// A functor has `double operator()(const double* x, int n) const`, and for a feasible region also
// `bool feasible(const double* x, int n) const`. It is copied, and called from several threads at once.

#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "search/search.hpp"

namespace kernelab::search {

template <class Callable>
class HostFunctor : public Functor {
public:
    explicit HostFunctor(Callable callable) : callable_(std::move(callable)) {}

    double value(const double* x, int n) const override { return callable_(x, n); }

    bool feasible([[maybe_unused]] const double* x, [[maybe_unused]] int n) const override {
        if constexpr (HasRegion<Callable>) {
            return callable_.feasible(x, n);
        } else {
            return true;
        }
    }

protected:
    Callable callable_;
};

/// With one pair of bounds for each variable, and no target.
template <class Callable>
Problem make_functor_problem(Callable callable, std::vector<Interval> bounds) {
    Problem problem;
    problem.functor = std::make_shared<HostFunctor<Callable>>(std::move(callable));
    problem.bounds = std::move(bounds);
    return problem;
}

}  // namespace kernelab::search
