// The eleven tasks of the variants, an element at a time on the CPU. The lab's program and check compare with
// these.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kit/exact.hpp"
#include "kit/validate.hpp"

/// A variant's two tasks, with inputs that add exactly in any order.
struct Tasks {
    using Expected = kernelab::kit::Expected;

    std::string easy;
    std::string hard;
    std::size_t rows;
    std::size_t columns;
    std::vector<float> b;
    std::vector<float> c;
    float k;

    Tasks(const std::string& variant, std::size_t height, std::size_t width, kernelab::kit::Random& random)
        : easy(variant.substr(0, variant.find('+'))),
          hard(variant.substr(variant.find('+') + 1)),
          rows(height),
          columns(width),
          b(kernelab::kit::odd_fractions(random, rows * columns, 16)),
          c(kernelab::kit::odd_fractions(random, rows * columns, 16)),
          k(static_cast<float>(random.integer(5, 40)) / 4) {}

    Expected easy_element(std::size_t i) const {
        if (easy == "scale") return {k * b[i]};
        if (easy == "sum") return {b[i] + c[i]};
        if (easy == "difference") return {b[i] - c[i]};
        return {b[i] + k * c[i]};  // scaled-sum
    }

    std::size_t hard_size() const {
        if (hard == "dot") return 1;
        if (hard == "column-means") return columns;
        if (hard == "transpose") return columns * rows;
        if (hard == "product") return rows * rows;
        return rows;
    }

    Expected hard_element(std::size_t i) const {
        const auto in_row = [&](std::size_t j) { return b[i * columns + j]; };
        if (hard == "row-sums") return sum(columns, in_row);
        if (hard == "row-means") return mean(columns, in_row);
        if (hard == "row-squares") return sum(columns, [&](std::size_t j) { return in_row(j) * in_row(j); });
        if (hard == "column-means") return mean(rows, [&](std::size_t j) { return b[j * columns + i]; });
        if (hard == "dot") return sum(rows * columns, [&](std::size_t j) { return b[j] * c[j]; });

        // The last two give a matrix whose rows are `rows` long.
        const std::size_t row = i / rows;
        const std::size_t column = i % rows;
        if (hard == "transpose") return {b[column * columns + row]};
        return sum(columns,
                   [&](std::size_t j) { return b[row * columns + j] * c[j * rows + column]; });  // product
    }

    template <typename Term>
    static Expected sum(std::size_t count, const Term& term) {
        Expected total;
        for (std::size_t j = 0; j < count; ++j) total.value += term(j);
        return total;
    }

    /// The mean of nothing is 0. The tolerance allows for dividing each term, none of which is above 1.
    template <typename Term>
    static Expected mean(std::size_t count, const Term& term) {
        if (count == 0) return {};
        return {sum(count, term).value / static_cast<double>(count),
                kernelab::kit::rounding_bound(count + 1, 1)};
    }
};
