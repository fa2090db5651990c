#include "sim/cudart/server/host.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "os/descriptor.hpp"
#include "sim/machine/limits.hpp"

namespace kernelab::sim::cudart {

Host::Host(Channel& channel, int shared_file) : channel_(channel), shared_file_(shared_file) {
    // Otherwise the program could cut the file short under us.
    if (fcntl(shared_file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL) != 0)
        os::throw_errno("cannot seal the file for pinned memory");
}

Message Host::ask(const Message& question) {
    channel_.send(question);
    std::optional<Message> answer = channel_.receive();
    if (!answer || answer->kind != Message::answer) throw HostLost{std::move(answer)};
    return std::move(*answer);
}

void Host::read(Address from, std::span<std::byte> to) {
    for (std::size_t done = 0; done < to.size(); done += copy_part) {
        const std::size_t size = std::min(copy_part, to.size() - done);
        const Message answer = ask({Message::read, {from + done, size}});
        if (answer.bytes.size() != size) throw HostLost{};
        std::memcpy(&to[done], answer.bytes.data(), size);
    }
}

void Host::write(Address to, std::span<const std::byte> from) {
    for (std::size_t done = 0; done < from.size(); done += copy_part) {
        channel_.send(
            {.kind = Message::write,
             .words = {to + done},
             .bytes = {reinterpret_cast<const char*>(&from[done]), std::min(copy_part, from.size() - done)}});
    }
}

Mapping Host::look_up(Address address) {
    return static_cast<Mapping>(ask({Message::look_up, {address}}).words[0]);
}

std::optional<HostBuffer> Host::find_overrun(Address address, std::size_t size) {
    const std::string packed = ask({Message::measure, {address, size}}).bytes;
    return packed.empty() ? std::nullopt : std::optional(unpack_host_buffer(packed));
}

void Host::print(std::string text) { channel_.send({.kind = Message::print, .bytes = std::move(text)}); }

Host::SharedBytes Host::allocate_shared(std::size_t size) {
    if (size > machine::limits::global_memory) return {};
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t whole = (size + page - 1) / page * page;
    const auto offset = static_cast<off_t>(shared_end_);
    if (ftruncate(shared_file_, offset + static_cast<off_t>(whole)) != 0) return {};
    void* const start = mmap(nullptr, whole, PROT_READ | PROT_WRITE, MAP_SHARED, shared_file_, offset);
    if (start == MAP_FAILED) return {};

    shared_end_ += whole;
    const auto release = [whole](std::byte* bytes) {
        madvise(bytes, whole, MADV_REMOVE);
        munmap(bytes, whole);
    };
    return {{static_cast<std::byte*>(start), release}, size, static_cast<std::size_t>(offset)};
}

}  // namespace kernelab::sim::cudart
