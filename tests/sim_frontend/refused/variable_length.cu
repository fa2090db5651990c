// clang-format off
__global__ void kernel(int* x) { int local[*x]; *x = local[0] = 1; }  // error: variable-length; hint: Use a constexpr size
