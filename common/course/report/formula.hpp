// Sets the little LaTeX that a sentence needs: powers, indices, fractions in a line, and common signs.

#pragma once

#include <string>
#include <string_view>

namespace kernelab::report {

/// `tex` is already escaped for HTML.
std::string formula_to_html(std::string_view tex);

}  // namespace kernelab::report
