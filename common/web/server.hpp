// The HTTP server, which puts the guard before the routes and the files.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "web/files.hpp"
#include "web/http.hpp"

namespace kernelab::web {

inline constexpr int usual_port = 8732;

/// Listens on 127.0.0.1, gives `announce` the link, and answers until the process ends.
/// Port 0 is any free one. With none, so is the usual port if it is busy. Throws if it cannot listen.
void serve(std::optional<int> port, const Routes& routes, const Folders& folders,
           const std::function<void(const std::string& link)>& announce);

}  // namespace kernelab::web
