#pragma once

#include <cstdint>
#include <string>

namespace kernelab::sim::machine::test {

enum class Reached : std::uint8_t { nothing, parsed, ran };
Reached try_as_ptx(const std::string& text);

}  // namespace kernelab::sim::machine::test
