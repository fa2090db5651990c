#include "sim/frontend/explanations.hpp"

#include <algorithm>

#include "sim/frontend/hints.hpp"
#include "sim/frontend/toolchain.hpp"
#include "sim/missing_features.hpp"

namespace kernelab::sim::frontend {
namespace {

/// Or in no file, but in <built-in> or <scratch space>.
bool is_in_library(const Place& place) { return place.file.starts_with('<') || is_library_file(place.file); }

/// The first name in quotes.
std::string subject_of(const Message& message) {
    const std::size_t open = message.text.find('\'');
    if (open == message.text.npos) return {};
    return message.text.substr(open + 1, message.text.find('\'', open + 1) - open - 1);
}

void move_to_users_line(Diagnostic& diagnostic) {
    Message& message = diagnostic.message;
    if (!is_in_library(message.place)) return;
    const auto note = std::ranges::find_if_not(diagnostic.notes, is_in_library, &Message::place);
    const auto inclusion =
        std::find_if_not(diagnostic.included_from.rbegin(), diagnostic.included_from.rend(), is_in_library);
    Message users;
    if (note != diagnostic.notes.end()) {
        users = *note;
        diagnostic.notes.erase(note);
    } else if (inclusion != diagnostic.included_from.rend()) {
        users = error_at(*inclusion, "").message;
    } else {
        return;
    }
    message = {users.place, users.column, message.severity, message.text, users.excerpt};
}

/// Clang says "no matching function", and gives the reason in a note for each overload.
void reword_call_of_other_side(Diagnostic& diagnostic) {
    Message& message = diagnostic.message;
    const auto is_about = [&](const std::string& side) {
        const auto says = [](const std::string& words) {
            return [=](const Message& each) { return each.says(words); };
        };
        const auto is_other_reason = [](const Message& note) {
            return note.text.starts_with("candidate") && !note.says(": call to __");
        };
        if (message.says("reference to " + side + " function '")) return true;
        return message.says("no matching function for call to") &&
               std::ranges::any_of(diagnostic.notes, says("call to " + side + " function from")) &&
               std::ranges::none_of(diagnostic.notes, is_other_reason);
    };
    if (is_about("__host__")) {
        message.text = "device code cannot call the host function '" + subject_of(message) + "'";
    } else if (is_about("__device__")) {
        message.text = "host code cannot call the device function '" + subject_of(message) + "'";
    } else {
        return;
    }
    for (Message& note : diagnostic.notes) {
        if (note.text.starts_with("candidate")) note.text = "it is declared here";
    }
}

std::optional<std::string> missing_feature(const Message& error) {
    if (error.says("' file not found")) return feature_of(subject_of(error), missing_headers);
    if (error.says(": No such file or directory")) return feature_of(error.text, missing_headers);
    constexpr std::string_view unknown_name[] = {"undeclared identifier", "unknown type name",
                                                 "no member named",       "no template named",
                                                 "was not declared",      "does not name a type"};
    if (std::ranges::none_of(unknown_name, [&](std::string_view words) { return error.says(words); }))
        return std::nullopt;
    return feature_of(subject_of(error), missing_names);
}

}  // namespace

void explain(std::vector<Diagnostic>& diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
        const bool names_library = std::ranges::any_of(diagnostic.notes, is_in_library, &Message::place);
        reword_call_of_other_side(diagnostic);
        move_to_users_line(diagnostic);
        if (diagnostic.is_error()) diagnostic.hint = hint_for(diagnostic, names_library);
        std::erase_if(diagnostic.notes, [](const Message& note) { return is_in_library(note.place); });
    }
}

std::vector<MissingFeature> find_missing_features(const std::vector<Diagnostic>& diagnostics) {
    std::vector<MissingFeature> features;
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::optional<std::string> name =
            diagnostic.is_error() ? missing_feature(diagnostic.message) : std::nullopt;
        if (name && std::ranges::count(features, *name, &MissingFeature::name) == 0)
            features.push_back({*name, diagnostic.message.place});
    }
    return features;
}

}  // namespace kernelab::sim::frontend
