// Prints the compute capabilities of the working CUDA devices as a CMake list, such as "86;90", and on a
// second line the newest CUDA that the driver runs, such as "12.4".

#include <dlfcn.h>

#include <cstdio>

int main() {
    void* driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (driver == nullptr) return 1;
    const auto init = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
    const auto count_devices = reinterpret_cast<int (*)(int*)>(dlsym(driver, "cuDeviceGetCount"));
    const auto attribute = reinterpret_cast<int (*)(int*, int, int)>(dlsym(driver, "cuDeviceGetAttribute"));
    if (init == nullptr || count_devices == nullptr || attribute == nullptr) return 1;

    int count = 0;
    if (init(0) != 0 || count_devices(&count) != 0 || count == 0) return 1;

#ifdef KERNELAB_USABLE_DEVICES
    if (count > KERNELAB_USABLE_DEVICES) count = KERNELAB_USABLE_DEVICES;
#endif

    constexpr int capability_major = 75;
    constexpr int capability_minor = 76;
    for (int device = 0; device < count; ++device) {
        int major = 0;
        int minor = 0;
        if (attribute(&major, capability_major, device) != 0) return 1;
        if (attribute(&minor, capability_minor, device) != 0) return 1;
        std::printf("%s%d%d", device == 0 ? "" : ";", major, minor);
    }
    std::printf("\n");

    const auto get_version = reinterpret_cast<int (*)(int*)>(dlsym(driver, "cuDriverGetVersion"));
    int version = 0;
    if (get_version != nullptr && get_version(&version) == 0)
        std::printf("%d.%d\n", version / 1000, version % 1000 / 10);
    return 0;
}
