// The program, as its device sees it during a call.

#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "sim/cudart/channel.hpp"
#include "sim/cudart/host_buffer.hpp"
#include "sim/machine/memory.hpp"

namespace kernelab::sim::cudart {

using machine::Address;

/// Thrown when the program does not answer. It has crashed, and this is its message, or it has gone.
struct HostLost {
    std::optional<Message> last_words;
};

inline wording::Label label_of(const HostBuffer& buffer) {
    return {.name = buffer.name, .allocated_at = buffer.allocated_at};
}

class Host {
public:
    /// Throws std::system_error if the shared file cannot be sealed.
    Host(Channel& channel, int shared_file);

    void read(Address from, std::span<std::byte> to);
    void write(Address to, std::span<const std::byte> from);
    Mapping look_up(Address address);
    /// The program's own buffer that these bytes run out of, or that it has freed.
    std::optional<HostBuffer> find_overrun(Address address, std::size_t size);
    void watch(Address address, std::size_t size, Watch watched) {
        channel_.send({Message::watch, {address, size, watched}});
    }
    void print(std::string text);

    /// Zeros that the program can be given too.
    struct SharedBytes {
        std::shared_ptr<std::byte> bytes;  ///< null if there is no room
        std::size_t size = 0;
        std::size_t offset = 0;
    };
    SharedBytes allocate_shared(std::size_t size);
    void map(Address address, const SharedBytes& shared) {
        channel_.send({Message::map, {address, shared.size, shared.offset}});
    }
    void unmap(Address address, std::size_t size) { channel_.send({Message::unmap, {address, size}}); }

private:
    Message ask(const Message& question);

    Channel& channel_;
    int shared_file_;
    std::size_t shared_end_ = 0;
};

}  // namespace kernelab::sim::cudart
