// Never edit this file: see CMakeLists.txt. The simulator must find the write past the end.

__global__ void fill(int* numbers) { numbers[threadIdx.x] = 1; }

int main() {
    int* numbers = nullptr;
    cudaMalloc(&numbers, 31 * sizeof(int));
    fill<<<1, 32>>>(numbers);
    cudaFree(numbers);
}
