// One program's whole run: its calls are served until it ends, however it does, and then the report goes out.

#pragma once

#include <cstddef>
#include <optional>

#include "sim/cudart/server/runtime.hpp"

namespace kernelab::sim::cudart {

class Session {
public:
    /// The report is a line of JSON on that descriptor. Without one, faults go to standard error as they are
    /// found.
    Session(int socket, int shared_file, std::optional<int> report_descriptor,
            const machine::Settings& settings);

    /// Returns the program's status: 1 after a fault, 2 if it could not be judged, and otherwise
    /// 0.
    int run();

private:
    void serve_until_end();
    void serve(const Message& message);
    void explain_crash(const Message& crash);
    void show_new_faults();
    int status() const;

    Channel channel_;
    Host host_;
    Runtime runtime_;
    Services services_;
    std::size_t faults_shown_ = 0;
    Place last_place_;
};

}  // namespace kernelab::sim::cudart
