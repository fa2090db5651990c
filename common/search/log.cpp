#include "search/log.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "search/json.hpp"

namespace kernelab::search {
namespace {

/// As a full disk or an editor leaves a file. The next line would be lost in that one.
bool ends_in_mid_line(const std::string& file) {
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(file, unreadable)) return false;
    std::ifstream stream(file);
    char last = 0;
    return stream.seekg(-1, std::ios::end).get(last) && last != '\n';
}

}  // namespace

Log::Log(const std::string& file, const Problem& problem, const Settings& settings)
    : name_(file), problem_(problem), settings_(settings), file_(std::fopen(file.c_str(), "ae")) {
    if (!file_) error_ = errno;
    if (file_ && ends_in_mid_line(file)) write("");
    write(start_json(problem, settings));
    if (error_ != 0)
        throw BadInput("cannot write the log '" + file + "': " + std::strerror(error_) +
                       ". Name another file.");
}

void Log::observe(const Result& so_far) {
    const double value = problem_.maximize ? -so_far.best_value : so_far.best_value;
    if (so_far.best_point.empty() || !(value < least_)) return;
    least_ = value;
    write(improvement_json(so_far));
}

void Log::finish(const Result& result) {
    write(result_json(problem_, settings_, result));
    if (error_ != 0)
        throw std::runtime_error("the log '" + name_ + "' is incomplete: " + std::strerror(error_) + ".");
}

void Log::write(const std::string& line) {
    if (error_ != 0) return;
    if (std::fprintf(file_.get(), "%s\n", line.c_str()) < 0 || std::fflush(file_.get()) != 0) error_ = errno;
}

}  // namespace kernelab::search
