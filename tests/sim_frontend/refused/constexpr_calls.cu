// A constexpr function is the host's too, unless it is marked.
// clang-format off

#include <algorithm>
#include <limits>

constexpr int twice(int x) { return 2 * x; }

__global__ void a(int* x) { *x = twice(*x); }  // error: cannot call the host function 'twice'
__global__ void b(int* x) { *x = std::min(x[1], x[2]); }  // error: host function 'min; hint: nvcc takes std::min
__global__ void c(int* x) { *x = std::numeric_limits<int>::max(); }  // error: host function 'max'; hint: Use FLT_MAX
__global__ void d(int* x) { std::swap(x[0], x[1]); }  // error: host function 'swap'
__global__ void e(int* x) { *x = sqrt(*x); }  // error: all floats or all doubles
__global__ void f(float* x) { *x = fmax(*x, 0.0); }  // error: all floats or all doubles
