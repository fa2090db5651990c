// clang-format off
__constant__ float large[16000];
__constant__ double small[193];
__global__ void kernel(float* x, int i) { *x = large[i] + small[i]; }  // error: 65,544 bytes of constant memory; hint: Make large
