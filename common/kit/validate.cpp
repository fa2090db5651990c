#include "kit/validate.hpp"

#include "kit/format.hpp"

namespace kernelab::kit::detail {

double Mismatches::Mismatch::distance() const {
    const double difference = std::abs(actual - expected.value);
    return std::isnan(difference) ? std::numeric_limits<double>::infinity() : difference;
}

std::string Mismatches::Mismatch::describe(const Layout& layout) const {
    std::string text = layout.name;
    if (layout.columns > 0) text += "[" + std::to_string(index / layout.columns) + "]";
    text += "[" + std::to_string(layout.columns > 0 ? index % layout.columns : index) + "]";

    if (poisoned && std::isnan(actual)) {
        text += " was never written (or was added to before it was set)";
    } else if (std::isnan(actual)) {  // a GPU's arithmetic turns the poison into another NaN
        text += " is NaN (0 / 0, or added to before it was set?)";
    } else {
        text += " is " + format_number(actual, 10) + (poisoned ? " (never written?)" : "");
    }
    text += "; it should be " + format_number(expected.value, 10);
    if (expected.tolerance > 0) text += ", within " + format_number(expected.tolerance, 2);
    return text + ".";
}

void Mismatches::add(std::size_t index, double actual, Expected expected, bool poisoned) {
    const Mismatch mismatch{index, actual, expected, poisoned};
    if (count_ == 0) first_ = worst_ = mismatch;
    if (mismatch.distance() > worst_.distance()) worst_ = mismatch;
    ++count_;
}

Problem Mismatches::describe(std::size_t size, const Layout& layout) const {
    if (count_ == 0) return std::nullopt;
    if (size == 1) return first_.describe(layout);

    std::string text = format_count(count_) + " of " + format_count(size) + " elements of " + layout.name +
                       (count_ == 1 ? " is wrong." : " are wrong.");
    text += "\nFirst: " + first_.describe(layout);
    if (worst_.index != first_.index) text += "\nWorst: " + worst_.describe(layout);
    return text;
}

Problem describe_sizes(std::size_t actual, std::size_t expected, const Layout& layout) {
    return layout.name + " has " + format_count(actual) + " elements; it should have " +
           format_count(expected) + ".";
}

}  // namespace kernelab::kit::detail
