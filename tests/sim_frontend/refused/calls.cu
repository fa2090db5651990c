// Device code that uses what only the host has.
// clang-format off

#include <iostream>
#include <vector>

int on_host(int x) { return x; }
struct Point { explicit Point(int) {} };

__global__ void a(int* x) { *x = on_host(*x); }  // error: cannot call the host function 'on_host'; hint: Mark it __device__
__global__ void b(int* x) { *x = rand(); }  // error: host function 'rand'; hint: Use cuRAND
__global__ void c(int* x) { exit(*x); }  // error: host function 'exit'; hint: Of the standard libraries
__global__ void d(int* x) { std::vector<int> v(*x); }  // error: cannot use 'std::vector<int>'; hint: Use an array
__global__ void e(int* x) { std::cout << *x; }  // error: variable 'cout'; hint: A kernel prints
__global__ void f(int* x) { Point point(*x); }  // error: cannot call a host function of 'Point'
__global__ void g() { cudaDeviceSynchronize(); }  // error: 'cudaDeviceSynchronize'; hint: Since CUDA 12
