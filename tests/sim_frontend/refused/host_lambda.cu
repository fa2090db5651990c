// nvcc gives its error at the kernel.
// clang-format off

template <class F> __global__ void each(F f) { f(threadIdx.x); } void clear(int* x) { each<<<1, 32>>>([=](int i) { x[i] = 0; }); }  // error: a lambda of the host's; hint: Write [=]
