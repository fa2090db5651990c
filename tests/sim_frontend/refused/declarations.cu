// Names, types and launches.
// clang-format off

__global__ void kernel(int*) {}
void plain(int*) {}

__global__ void a(char* x) { atomicAdd(x, 1); }  // error: no matching function; hint: An atomic takes
__global__ void b(size_t* x) { atomicAdd(x, 1); }  // error: no matching function
__global__ void c(float* x) { atomicMax(x, 1.0f); }  // error: no matching function
__global__ void e(float* x) { *x = min(*x, 1); }  // error: ambiguous; hint: Give both
__global__ void f(const float3* x) { __ldg(x); }  // error: no matching function
__global__ void g() { __shared__ int s[warpSize]; }  // error: variable; hint: warpSize is not a constant
__global__ void h(int n) { __shared__ int s[n]; }  // error: variable; hint: A __shared__ array's size
__global__ void j() { __shared__ int s = 0; }  // error: not supported for __shared__; hint: Let threads store
__global__ void k() { threadIdx.x = 1; }  // error: cannot be changed
__global__ int l() { return 1; }  // error: void return type; hint: Like any void function
__device__ double atomicAdd(double* x, double y) { return *x += y; }  // error: redefinition; hint: CUDA has atomicAdd
int max(int x, int y) { return x > y ? x : y; }  // error: cannot overload; hint: CUDA has min() and max()
texture<float, 2> image;  // error: 'texture'; hint: CUDA 12 removed
void m() { kernel<<1, 1>>(nullptr); }  // error: invalid operands; hint: A launch is
void n() { cudaMaloc(nullptr, 4); }  // error: 'cudaMaloc'; hint: If that is spelled rightly
int o(cudaDeviceProp device) { return device.clockRate; }  // error: use cudaDeviceGetAttribute
