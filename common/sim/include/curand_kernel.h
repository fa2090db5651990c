// cuRAND's device API. A host file gets the states' types.

#pragma once

#include <cuda_runtime.h>
#include <curand.h>
#include <curand_philox4x32_x.h>
#include <kernelab_device/host_maths.h>

namespace kernelab_sim {

template <class To, class From>
KERNELAB_DEVICE To bits_as(From from) {
    return __builtin_bit_cast(To, from);
}

}  // namespace kernelab_sim

#define KERNELAB_SIM_GENERATOR KERNELAB_DEVICE
#define KERNELAB_SIM_JUMP KERNELAB_DEVICE
#include <kernelab_sim/generators.h>

/// A jump multiplies by large matrices, so the machine does it.
extern "C" __device__ kernelab_sim::Xorshift __kernelab_xorshift_advance(kernelab_sim::Xorshift state,
                                                                         unsigned long long count, int shift);

KERNELAB_DEVICE kernelab_sim::Xorshift kernelab_sim::advance(Xorshift state, unsigned long long count,
                                                             int shift) {
    return count == 0 ? state : __kernelab_xorshift_advance(state, count, shift);
}
