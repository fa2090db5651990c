#include "judge/device.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "judge/protocol.hpp"
#include "os/text.hpp"
#include "sim/cudart/channel.hpp"

namespace kernelab::judge {

namespace {

void pass(os::Command& command, const char* variable, int number, const os::Descriptor& descriptor) {
    command.environment[variable] = std::to_string(number);
    command.descriptors[number] = descriptor.get();
}

}  // namespace

Device::Device(os::Command command)
    : shared_file_(sim::cudart::make_shared_file()),
      reports_(memfd_create("reports", MFD_CLOEXEC)) {  // unlike a pipe, it never fills
    if (!shared_file_ || !reports_) os::throw_errno("cannot make the simulator's files");
    auto [devices_end, programs_end] = os::make_socket_pair();
    programs_end_ = std::move(programs_end);
    pass(command, sim::cudart::socket_variable, protocol::device, devices_end);
    pass(command, sim::cudart::shared_file_variable, protocol::shared_file, shared_file_);
    pass(command, sim::cudart::report_variable, protocol::reports, reports_);
    process_.emplace(command);
}

void Device::attach(os::Command& program) const {
    pass(program, sim::cudart::socket_variable, protocol::device, programs_end_);
    pass(program, sim::cudart::shared_file_variable, protocol::shared_file, shared_file_);
}

void Device::let_go() {
    programs_end_.close();
    shared_file_.close();
}

std::vector<sim::Report> Device::take_reports() {
    std::string text;
    char chunk[1 << 14];
    while (true) {
        const ssize_t count =
            pread(reports_.get(), chunk, sizeof chunk, static_cast<off_t>(reports_read_ + text.size()));
        if (count <= 0) break;
        text.append(chunk, static_cast<std::size_t>(count));
    }
    text.erase(text.rfind('\n') + 1);  // a device that was killed may have left half a line
    reports_read_ += text.size();

    std::vector<sim::Report> reports;
    for (const std::string& line : os::split_lines(text)) reports.push_back(sim::parse_report(line));
    return reports;
}

}  // namespace kernelab::judge
