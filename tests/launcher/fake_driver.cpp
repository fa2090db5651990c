// Stands in for libcuda.so.1. FAKE_GPUS lists its devices' compute capabilities, as in "86 61", and
// FAKE_DRIVER is its version, as in 12040.

#include <cstdlib>
#include <iterator>
#include <sstream>
#include <vector>

namespace {

std::vector<int> numbers_in(const char* variable) {
    const char* const text = std::getenv(variable);
    std::istringstream words(text != nullptr ? text : "");
    return {std::istream_iterator<int>(words), {}};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's
extern "C" {

int cuInit(unsigned /*flags*/) { return 0; }

int cuDriverGetVersion(int* version) {
    *version = numbers_in("FAKE_DRIVER").at(0);
    return 0;
}

int cuDeviceGetCount(int* count) {
    *count = static_cast<int>(numbers_in("FAKE_GPUS").size());
    return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
    constexpr int capability_major = 75;
    const int capability = numbers_in("FAKE_GPUS").at(device);
    *value = attribute == capability_major ? capability / 10 : capability % 10;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
