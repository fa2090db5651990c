// All in the header, so that the kit can use it and still build without the rest of this folder.

#pragma once

#include <cstdint>
#include <string>

namespace kernelab::os {

/// "1,000,000"
inline std::string group_digits(std::uint64_t value) {
    std::string text = std::to_string(value);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

}  // namespace kernelab::os
