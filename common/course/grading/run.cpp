#include "course/grading/run.hpp"

#include <algorithm>

#include "course/grading/sha256.hpp"
#include "os/files.hpp"

namespace kernelab::grading {

bool Work::is_held() const {
    return !held.empty() ||
           std::any_of(marks.begin(), marks.end(), [](const Mark& mark) { return !mark.held.empty(); });
}

bool Student::is_held() const {
    return std::any_of(labs.begin(), labs.end(), [](const Work& work) { return work.is_held(); });
}

std::string read_source(const std::filesystem::path& folder, const std::string& digest) {
    if (digest.size() != 64 || digest.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw std::runtime_error("the run in " + folder.string() + " names a file by a damaged digest.");
    return os::read_file(folder / "sources" / digest);
}

std::string store_source(const std::filesystem::path& folder, const std::string& text) {
    std::string digest = sha256(text);
    const std::filesystem::path file = folder / "sources" / digest;
    if (!std::filesystem::exists(file) || os::read_file(file) != text) os::write_file(file, text);
    return digest;
}

}  // namespace kernelab::grading
