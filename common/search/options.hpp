// The options of `lab search` and `lab study` as what they ask for. Each reader throws UsageError or
// BadInput.

#pragma once

#include "options/arguments.hpp"
#include "search/search.hpp"
#include "search/study/study.hpp"

namespace kernelab::search {

struct Request {
    Problem problem;
    Settings settings;
};

/// The formulas are parsed and the settings checked, so only a missing back end can refuse it later.
Request read_request(const options::Arguments& arguments);

StudyPlan read_study_plan(const options::Arguments& arguments);

/// The values that an option takes, as in choices_of("--method"). None if it has no such list.
std::vector<std::string> choices_of(const std::string& option);

}  // namespace kernelab::search
