// The limit is on a kernel with all that it calls. Dynamic shared memory does not count.
// clang-format off

__device__ __noinline__ float part(int i) {
    __shared__ float half[6144];
    half[threadIdx.x] = i;
    __syncthreads();
    return half[i];
}
template <int Size>
__device__ void work(float* x, int i) {
    __shared__ float rest[Size];
    extern __shared__ float dynamic[];
    rest[threadIdx.x] = part(i) + dynamic[i];
    __syncthreads();
    *x = rest[i];
}

__global__ void fits(float* x, int i) { work<6144>(x, i); }
__global__ void over(float* x, int i) { work<6145>(x, i); }  // error: over declares 49,156 bytes of shared memory
__global__ void own(float* x, int i) {
    __shared__ float tile[128][97];  // error: own declares 49,664 bytes of shared memory
    tile[i][threadIdx.x] = *x;
    __syncthreads();
    *x = tile[threadIdx.x][i];
}
