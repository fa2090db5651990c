// Host code that calls the device's functions.
// clang-format off

__device__ int on_device(int x) { return x; }

int a() { return on_device(1); }  // error: host code cannot call the device function; hint: Mark it __host__ __device__
void b() { __syncthreads(); }  // error: device function '__syncthreads'; hint: Only a kernel
