// cuRAND's host API, which is forwarded by name too.

#include <curand.h>

#include <string>

#include "sim/cudart/client/connection.hpp"

namespace kernelab::sim::cudart {
namespace {

/// The status is the reply's text. There is none after fork(), or once the device has ended.
template <class... Arguments>
curandStatus_t forward_to_curand(const char* name, Arguments... arguments) {
    const Message reply =
        converse({.words = {to_word(arguments)...}, .name = name, .place = calling_place()});
    return reply.bytes.empty() ? CURAND_STATUS_INITIALIZATION_FAILED
                               : static_cast<curandStatus_t>(std::stoi(reply.bytes));
}

}  // namespace
}  // namespace kernelab::sim::cudart

using kernelab::sim::cudart::forward_to_curand;

extern "C" {

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
    return forward_to_curand(__func__, generator, type);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
    return forward_to_curand(__func__, generator, type);
}
curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    return forward_to_curand(__func__, generator);
}
curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    return forward_to_curand(__func__, generator, stream);
}
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
    return forward_to_curand(__func__, generator, seed);
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    return forward_to_curand(__func__, generator, offset);
}
curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    return forward_to_curand(__func__, generator);
}
curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t count) {
    return forward_to_curand(__func__, generator, output, count);
}
curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t count) {
    return forward_to_curand(__func__, generator, output, count);
}
curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t count) {
    return forward_to_curand(__func__, generator, output, count);
}
curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t count, float mean,
                                    float deviation) {
    return forward_to_curand(__func__, generator, output, count, mean, deviation);
}
curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count,
                                          double mean, double deviation) {
    return forward_to_curand(__func__, generator, output, count, mean, deviation);
}

}  // extern "C"
