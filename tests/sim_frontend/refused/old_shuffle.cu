// clang-format off
__global__ void kernel(int* x) { *x = __shfl_down(*x, 1); }  // error: '__shfl_down'; hint: Today's GPUs
