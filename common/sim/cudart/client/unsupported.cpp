// What our headers declare but the device lacks. It refuses each by name if it is called, whatever its
// arguments.

#include "sim/cudart/client/connection.hpp"

#define KERNELAB_UNSUPPORTED(name) \
    extern "C" int name() { return kernelab::sim::cudart::forward(#name); }

KERNELAB_UNSUPPORTED(cudaMallocArray)
KERNELAB_UNSUPPORTED(cudaFreeArray)
KERNELAB_UNSUPPORTED(cudaMemcpy2DToArray)
KERNELAB_UNSUPPORTED(cudaMemcpy2DToArrayAsync)
KERNELAB_UNSUPPORTED(cudaMemcpy2DFromArray)
KERNELAB_UNSUPPORTED(cudaMemcpyToArray)
KERNELAB_UNSUPPORTED(cudaCreateTextureObject)
KERNELAB_UNSUPPORTED(cudaDestroyTextureObject)
KERNELAB_UNSUPPORTED(curandCreateGenerator)
KERNELAB_UNSUPPORTED(curandCreateGeneratorHost)
KERNELAB_UNSUPPORTED(curandDestroyGenerator)
KERNELAB_UNSUPPORTED(curandSetStream)
KERNELAB_UNSUPPORTED(curandSetPseudoRandomGeneratorSeed)
KERNELAB_UNSUPPORTED(curandSetGeneratorOffset)
KERNELAB_UNSUPPORTED(curandGenerateSeeds)
KERNELAB_UNSUPPORTED(curandGenerate)
KERNELAB_UNSUPPORTED(curandGenerateUniform)
KERNELAB_UNSUPPORTED(curandGenerateUniformDouble)
KERNELAB_UNSUPPORTED(curandGenerateNormal)
KERNELAB_UNSUPPORTED(curandGenerateNormalDouble)
