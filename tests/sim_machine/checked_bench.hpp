// A bench that every check and counter watches.

#pragma once

#include "bench.hpp"
#include "sim/checks/checks.hpp"
#include "sim/profile/profiler.hpp"

namespace kernelab::sim::machine::test {

struct CheckedBench : Bench {
    explicit CheckedBench(const std::string& text, const Settings& settings = {}) : Bench(text, settings) {
        device.observers.push_back(&profiler);
    }

    /// As the host would fill it.
    template <class T>
    Address upload(const std::vector<T>& values) {
        const Region& region = buffer(values);
        device.notify(&Observer::on_transfer,
                      Transfer{region, region.base, region.size, true, device.streams.default_stream(), {}});
        return region.base;
    }

    std::string fault_kinds() const {
        std::string kinds;
        for (const Fault& fault : journal.faults()) kinds += fault.kind + " ";
        return kinds;
    }

    Journal journal;
    checks::Checks checks{device, journal, [](Address) { return checks::HostAddress(); }};
    profile::Profiler profiler;
};

}  // namespace kernelab::sim::machine::test
