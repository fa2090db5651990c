// Users' text in a command that is shown for them to paste.

#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include "os/text.hpp"

namespace kernelab::os {

/// One word for a shell: quoted, unless it is all letters, digits and marks from `plain`.
inline std::string shell_word(const std::string& text, std::string_view plain) {
    const bool is_plain = std::ranges::all_of(text, [&](unsigned char letter) {
        return std::isalnum(letter) != 0 || plain.find(letter) != std::string_view::npos;
    });
    return is_plain && !text.empty() ? text : "'" + replace_all(text, "'", "'\\''") + "'";
}

}  // namespace kernelab::os
