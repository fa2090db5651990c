// Given: the problems of this lab, and boxes within their bounds.

#pragma once

#include <cmath>

#ifdef __CUDACC__
#define HOST_AND_DEVICE __host__ __device__
#else
#define HOST_AND_DEVICE
#endif

constexpr int max_dimensions = 4;

/// Treat all four coordinates alike: an objective ignores those that its problem does not have.
struct Point {
    float x[max_dimensions];
};

struct Box {
    Point lower;
    Point upper;
};

enum class Function { rastrigin, rosenbrock };

struct Problem {
    Function function;
    int dimensions;
    float lower;  ///< the bounds of every coordinate
    float upper;
    Point shift;  ///< moves the minimum away from where the textbook has it
};

/// Never negative and never NaN. The minimum is 0.
///
/// The loops have a fixed length, so that the point stays in registers, and no way out, so that a GPU can
/// work on all the coordinates at once.
HOST_AND_DEVICE inline float objective(const Problem& problem, const Point& point) {
    float y[max_dimensions];
    for (int i = 0; i < max_dimensions; ++i)
        y[i] = i < problem.dimensions ? point.x[i] - problem.shift.x[i] : 0;

    float sum = 0;
    if (problem.function == Function::rastrigin) {
        for (const float coordinate : y) {
#ifdef __CUDA_ARCH__
            const float sine = __sinf(3.14159265f * coordinate);
#else
            const float sine = std::sin(3.14159265f * coordinate);
#endif
            sum += coordinate * coordinate + 20 * sine * sine;  // 20 sin^2(pi y) = 10 - 10 cos(2 pi y)
        }
        return sum;
    }
    for (int i = 1; i < max_dimensions; ++i) {
        const float across = y[i] - y[i - 1] * y[i - 1];
        const float term = 100 * across * across + (1 - y[i - 1]) * (1 - y[i - 1]);
        if (i < problem.dimensions) sum += term;
    }
    return sum;
}
