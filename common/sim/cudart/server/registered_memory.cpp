#include "sim/cudart/server/registered_memory.hpp"

#include <algorithm>

namespace kernelab::sim::cudart {

void RegisteredMemory::on_registered_memory(const machine::Region& region) {
    const auto [entry, is_new] = as_fetched_.try_emplace(&region, region.size);
    if (!is_new) return;
    host_.read(region.base, entry->second);
    std::ranges::copy(entry->second, region.bytes.get());
}

// Only lines that differ are sent, since the program's other threads may be using the rest.
void RegisteredMemory::on_launch_end(const machine::Launch&) {
    for (const auto& [region, before] : as_fetched_) {
        const std::span<const std::byte> after(region->bytes.get(), region->size);
        for (std::size_t offset = 0; offset < after.size(); offset += machine::line_size) {
            const auto line =
                after.subspan(offset, std::min<std::size_t>(machine::line_size, after.size() - offset));
            if (!std::equal(line.begin(), line.end(), &before[offset]))
                host_.write(region->base + offset, line);
        }
    }
    as_fetched_.clear();
}

}  // namespace kernelab::sim::cudart
