// clang-format off

__constant__ int scale;
__constant__ float* target;

__global__ void a(int* x) {
    *x = scale;
    scale = 2;  // error: cannot change the __constant__ variable 'scale'; hint: Set it from the host
}
__global__ void b(float* x) { target = x; }  // error: variable 'target'
__global__ void c() { *target = 1; }
