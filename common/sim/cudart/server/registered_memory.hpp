// Memory that cudaHostRegister() has pinned stays in the program's process, and its region is a mirror. That
// is filled when a launch first reaches it, and what the launch has changed goes back when it ends.

#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "sim/cudart/server/host.hpp"
#include "sim/machine/observer.hpp"

namespace kernelab::sim::cudart {

class RegisteredMemory : public machine::Observer {
public:
    explicit RegisteredMemory(Host& host) : host_(host) {}

    void on_registered_memory(const machine::Region& region) override;
    void on_launch_end(const machine::Launch&) override;

private:
    Host& host_;
    std::map<const machine::Region*, std::vector<std::byte>> as_fetched_;
};

}  // namespace kernelab::sim::cudart
