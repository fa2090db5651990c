// Clang would give the device a copy of each of these.
// clang-format off

constexpr int table[] = {1, 5, 3};
const int fixed_index[] = {1, 5, 3};
const int number = 3;
namespace { struct Filter { static constexpr float taps[] = {1, 2}; }; }
__device__ int by_reference(const int& x) { return x; }

__global__ void a(int* x) { *x = table[*x]; }  // error: the host's constant 'table'; hint: Declare it __constant__
__global__ void b(int* x) { *x = fixed_index[1]; }  // error: the host's constant 'fixed_index'
__global__ void c(int* x) { *x = by_reference(number); }  // error: the host's constant 'number'
__global__ void d(int* x) { *x = Filter::taps[*x]; }  // error: Filter::taps'
