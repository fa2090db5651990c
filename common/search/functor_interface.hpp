// How the back ends see a functor. Users make one by functor.hpp or functor.cuh, and do not derive from this.

#pragma once

namespace kernelab::search {

class Kernels;

class Functor {
public:
    virtual ~Functor() = default;
    virtual double value(const double* x, int n) const = 0;
    virtual bool feasible(const double* x, int n) const = 0;

    /// The caller owns them. Null unless it was compiled for the GPU too.
    virtual Kernels* new_kernels() const { return nullptr; }
};

}  // namespace kernelab::search
