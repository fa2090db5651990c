#include "course/grading/times.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <optional>
#include <set>
#include <stdexcept>
#include <vector>

#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace {

/// Makes the C library's local time that of a zone. g++ 12 has no time zones of its own, and ICU's are as old
/// as its release, while the system's follow the law.
class InZone {
public:
    explicit InZone(const std::string& zone) {
        if (const char* old = std::getenv("TZ")) old_ = old;
        setenv("TZ", zone.empty() ? "UTC" : zone.c_str(), 1);
        tzset();
    }
    InZone(const InZone&) = delete;
    InZone& operator=(const InZone&) = delete;
    ~InZone() {
        old_ ? setenv("TZ", old_->c_str(), 1) : unsetenv("TZ");
        tzset();
    }

private:
    std::optional<std::string> old_;
};

std::filesystem::path zones_folder() {
    const char* chosen = std::getenv("TZDIR");
    return chosen != nullptr ? chosen : "/usr/share/zoneinfo";
}

Instant as_utc(std::tm clock) { return timegm(&clock); }

/// The offsets that a zone calls by this abbreviation, in the winter or the summer of a year.
void add_offsets(const std::string& zone, const Reading& reading, std::set<long>& offsets) {
    const InZone setting(zone);
    for (const int month : {0, 6}) {
        const std::time_t time = as_utc({.tm_mday = 15, .tm_mon = month, .tm_year = reading.clock.tm_year});
        std::tm clock{};
        if (localtime_r(&time, &clock)->tm_zone == reading.abbreviation) offsets.insert(clock.tm_gmtoff);
    }
}

/// What "EDT" means in the course's zone, or else in every zone that uses it. "CST" is both Chicago and
/// China.
std::optional<long> offset_of_abbreviation(const Reading& reading, const std::string& zone) {
    if (reading.abbreviation == "Z" || reading.abbreviation == "UTC" || reading.abbreviation == "GMT")
        return 0;
    std::set<long> offsets;
    add_offsets(zone, reading, offsets);
    if (offsets.empty()) {
        check_zone("Etc/UTC");
        for (const std::string& line : os::split_lines(os::read_file(zones_folder() / "zone.tab"))) {
            if (!line.starts_with('#'))
                add_offsets(os::split_lines(os::replace_all(line, "\t", "\n")).at(2), reading, offsets);
        }
    }
    return offsets.size() == 1 ? std::optional(*offsets.begin()) : std::nullopt;
}

/// "15.03.27" could be 27 March 2015, but nobody grades work of that long ago.
std::vector<Reading> likely_readings(const std::string& text, Instant near) {
    constexpr Instant within = 300 * 24 * 60 * 60;
    const std::vector<Reading> all = readings_of(text);
    std::vector<Reading> likely = all;
    std::erase_if(likely, [&](const Reading& reading) {
        return reading.short_year && std::abs(as_utc(reading.clock) - near) > within;
    });
    return likely.empty() ? all : likely;
}

std::optional<Instant> in_zone(const std::tm& clock, const std::string& zone, Doubt doubt) {
    const InZone setting(zone);
    std::vector<Instant> instants;
    for (const int summer : {0, 1}) {
        std::tm trial = clock;
        trial.tm_isdst = summer;
        const Instant instant = std::mktime(&trial);
        if (trial.tm_hour == clock.tm_hour && trial.tm_min == clock.tm_min) instants.push_back(instant);
    }
    if (instants.empty()) return std::nullopt;
    return doubt == Doubt::earlier ? std::ranges::min(instants) : std::ranges::max(instants);
}

}  // namespace

void check_zone(const std::string& zone) {
    if (zone.empty() || zone == "UTC") return;
    const std::filesystem::path zones = zones_folder();
    if (!std::filesystem::exists(zones / "Europe"))
        throw std::runtime_error("this machine knows no time zones. Install the package tzdata.");
    if (zone.find('.') != std::string::npos || zone.starts_with('/') ||
        !std::filesystem::is_regular_file(zones / zone))
        throw std::runtime_error("the time zone '" + zone + "' is unknown. Name one such as Europe/Berlin.");
}

std::optional<Order> common_order(const std::vector<std::string>& texts, Instant near) {
    std::set<Order> certain;
    for (const std::string& text : texts) {
        const std::vector<Reading> readings = likely_readings(text, near);
        if (readings.size() != 1 || readings.front().order == Order::month_named) continue;
        // ISO 8601 and dates with dots say nothing of the rows with slashes.
        if (text.find('/') != std::string::npos) certain.insert(readings.front().order);
    }
    return certain.size() == 1 ? std::optional(*certain.begin()) : std::nullopt;
}

Instant parse_time(const std::string& text, const std::string& zone, const TimeHints& hints) {
    const auto fail = [&](const std::string& cause) { throw std::runtime_error("'" + text + "' " + cause); };
    std::vector<Reading> readings = likely_readings(text, hints.near);
    if (readings.empty()) fail("is no date with a time. Write it as 2027-03-15 18:00.");
    if (std::ranges::count(readings, hints.order, &Reading::order) > 0)
        std::erase_if(readings, [&](const Reading& reading) { return reading.order != hints.order; });
    const Reading& reading = readings.front();
    if (std::ranges::any_of(
            readings, [&](const Reading& other) { return as_utc(other.clock) != as_utc(reading.clock); })) {
        fail(reading.order == Order::month_named
                 ? "has more than one reading. Write it as 2027-03-15 18:00."
                 : "may have the day or the month first. Write it as 2027-03-15 18:00.");
    }

    std::tm day = {
        .tm_mday = reading.clock.tm_mday, .tm_mon = reading.clock.tm_mon, .tm_year = reading.clock.tm_year};
    timegm(&day);
    if (day.tm_mon != reading.clock.tm_mon) fail("names a day that its month does not have.");
    const std::time_t on_the_clock = as_utc(reading.clock);
    if (reading.offset) return on_the_clock - *reading.offset;

    check_zone(zone);
    if (!reading.abbreviation.empty()) {
        const std::optional<long> offset = offset_of_abbreviation(reading, zone);
        if (!offset)
            fail("ends in " + reading.abbreviation +
                 ", which is no single time zone. Write an offset such as +01:00.");
        return on_the_clock - *offset;
    }
    if (zone.empty())
        fail("is in no time zone. Set time_zone in course.toml, or add an offset such as +01:00.");
    std::tm clock{};
    const std::optional<Instant> instant = in_zone(*gmtime_r(&on_the_clock, &clock), zone, hints.doubt);
    if (!instant) fail("falls in the hour that the clocks skip in " + zone + ".");
    return *instant;
}

Instant add_days(Instant instant, int days, const std::string& zone) {
    const InZone setting(zone);
    const std::time_t time = instant;
    std::tm clock{};
    localtime_r(&time, &clock);
    clock.tm_mday += days;
    clock.tm_isdst = -1;
    std::tm target = clock;
    const Instant plain = std::mktime(&target);
    return in_zone(target, zone, Doubt::later).value_or(plain);
}

std::string format_time(Instant instant) {
    const std::time_t time = instant;
    std::tm clock{};
    char text[32];
    return {text, std::strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&time, &clock))};
}

Instant stored_time(const std::string& text) {
    std::tm clock{};
    if (strptime(text.c_str(), "%Y-%m-%dT%H:%M:%SZ", &clock) == nullptr)
        throw std::runtime_error("the run has a damaged time: '" + text + "'.");
    return as_utc(clock);
}

std::string show_time(const std::string& stored, const std::string& zone) {
    if (stored.empty()) return "";
    const InZone setting(zone);
    const std::time_t time = stored_time(stored);
    std::tm clock{};
    char text[64];
    return {text, std::strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S %Z", localtime_r(&time, &clock))};
}

std::string time_now() { return format_time(std::time(nullptr)); }

}  // namespace kernelab::grading
