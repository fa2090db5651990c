// A buffer in the program's own memory, as the program describes it to the device.

#pragma once

#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>

#include "sim/report.hpp"

namespace kernelab::sim::cudart {

struct HostBuffer {
    std::uint64_t begin = 0;
    std::uint64_t size = 0;
    std::string name;  ///< of a variable
    Place allocated_at;
    bool is_freed = false;
    Place freed_at;
};

inline std::string pack(const HostBuffer& buffer) {
    std::ostringstream text;
    text.imbue(std::locale::classic());  // the program's own may group digits
    text << buffer.begin << ' ' << buffer.size << ' ' << buffer.is_freed << std::quoted(buffer.name);
    for (const Place& place : {buffer.allocated_at, buffer.freed_at})
        text << std::quoted(place.file) << place.line;
    return text.str();
}

inline HostBuffer unpack_host_buffer(const std::string& packed) {
    HostBuffer buffer;
    std::istringstream text(packed);
    text >> buffer.begin >> buffer.size >> buffer.is_freed >> std::quoted(buffer.name);
    for (Place* place : {&buffer.allocated_at, &buffer.freed_at})
        text >> std::quoted(place->file) >> place->line;
    return buffer;
}

}  // namespace kernelab::sim::cudart
