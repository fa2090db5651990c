// The names and descriptions of CUDA's errors.

#pragma once

#include <kernelab_sim/api_types.h>

namespace kernelab::sim::cudart {

struct ErrorText {
    const char* name;
    const char* description;
};

inline ErrorText text_of(cudaError_t error) {
    switch (error) {
#define KERNELAB_ERROR_CASE(name, value, text) \
    case name: return {#name, text};
        KERNELAB_SIM_ERRORS(KERNELAB_ERROR_CASE)
#undef KERNELAB_ERROR_CASE
    }
    return {"unrecognized error code", "unrecognized error code"};
}

}  // namespace kernelab::sim::cudart
