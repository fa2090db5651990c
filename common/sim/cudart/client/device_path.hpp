// Where a program finds kernelab-device.

#pragma once

#include <string>

namespace kernelab::sim::cudart {

/// What KERNELAB_SIM_DEVICE names, or else the device of the Kernelab that linked this program. Empty if that
/// has gone.
std::string device_path();

}  // namespace kernelab::sim::cudart
