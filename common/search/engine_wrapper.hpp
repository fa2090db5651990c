// A search whose back end is watched from outside.

#pragma once

#include <functional>
#include <memory>

#include "search/engine.hpp"
#include "search/search.hpp"

namespace kernelab::search {

/// Is given the back end, and returns what is to be used in its place: one that records its work, say.
using EngineWrapper = std::function<std::unique_ptr<Engine>(std::unique_ptr<Engine>)>;

Result minimize(const Problem& problem, const Settings& settings, const Observer& observer,
                const EngineWrapper& wrap);

}  // namespace kernelab::search
