// What platforms, browsers and students make of names.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kernelab::grading {

enum class Platform : std::uint8_t { none, canvas, moodle };

/// Whose a top-level file or folder is, as far as its name says.
struct Owner {
    Platform platform = Platform::none;
    std::string name;
    std::string number;     ///< Canvas's user number, or Moodle's participant number
    bool late = false;      ///< Canvas says so
    std::string file_name;  ///< what the student called the file, where the platform has renamed it

    /// The same for everything that one student handed in.
    std::string label() const { return number.empty() ? name : name + "_" + number; }
};

/// Canvas has "roejane_LATE_1234_56789_add-1.cu", and Moodle "Jane Roe_1234_assignsubmission_file".
Owner owner_of(const std::string& entry, bool is_folder);

struct FileName {
    std::string plain;  ///< "round_trip.cu"
    int copy = 0;
};

/// Undoes "Round-Trip (2).cu", "round_trip-2.cu", "round_trip - Copy.cu" and "round_trip.cu.txt".
FileName plain_file_name(const std::string& name);

std::vector<std::string> parts_of_path(const std::string& path);

}  // namespace kernelab::grading
