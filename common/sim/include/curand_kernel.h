// cuRAND's device API.

#pragma once

#include <cuda_runtime.h>
#include <curand_philox4x32_x.h>
#include <kernelab_sim/abi.h>
#include <kernelab_sim/maths.h>

#define KERNELAB_SIM_GENERATOR inline
#define KERNELAB_SIM_JUMP
#include <kernelab_sim/generators.h>
