// Charts, timelines and pictures, as data. A lab's program hands them over, and `lab report` draws them.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "kit/statistics.hpp"

namespace kernelab::kit {

struct Axis {
    std::string label;
    std::string unit;  ///< "B/s" or "s", which ticks give a prefix; empty for a plain number
    bool logarithmic = false;
};

enum class Style : std::uint8_t { line, dots, dashed };

struct Series {
    std::string name;
    std::vector<Point> points;  ///< those that an axis cannot show, such as a NaN, are left out
    Style style = Style::line;
    bool modelled = false;  ///< by the simulator, and so labelled
};

struct Chart {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series;
};

/// One operation of a timeline, in seconds.
struct Span {
    std::string lane;   ///< its row: "upload"
    std::string group;  ///< its colour: "stream 1"
    double start = 0;
    double end = 0;
};

struct Timeline {
    std::string title;
    std::vector<Span> spans;
    bool modelled = false;
};

/// Grey, a byte a pixel, row after row from the top.
struct Picture {
    std::string title;
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<unsigned char> pixels;
};

/// Averages squares of pixels until neither side is longer than `side`, which is 1 or more.
/// Throws std::invalid_argument unless the picture has width x height pixels.
Picture shrink(const Picture& picture, std::size_t side);

/// Each gives one JSON object. docs/kit.md lists the keys.
std::string to_json(const Chart& chart);
std::string to_json(const Timeline& timeline);
std::string to_json(const Picture& picture);

}  // namespace kernelab::kit
