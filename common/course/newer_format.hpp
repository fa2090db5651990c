// What every stored format's reader throws for a file of a later Kernelab, which this one must leave alone.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace kernelab::course {

class NewerFormat : public std::runtime_error {
public:
    NewerFormat(const std::string& file, std::int64_t format)
        : std::runtime_error(file + " has format " + std::to_string(format) +
                             ", and is left as it is. Open it with the newer Kernelab that wrote it.") {}
};

}  // namespace kernelab::course
