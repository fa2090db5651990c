#include "search/functions.hpp"

namespace kernelab::search {

const std::vector<NamedFunction>& named_functions() {
    constexpr int any = max_dimensions;
    // clang-format off
    static const std::vector<NamedFunction> functions = {
        // The formula; then the dimensions, the box, the accuracy, the largest shift, minimizers, the minimum.
        {Function::rastrigin, "rastrigin", "sum(10 + x[i]^2 - 10*cos(2*pi*x[i]))",
         1, any, {{-5.12, 5.12}}, 0.01, 2.5, {{0}}},
        {Function::rosenbrock, "rosenbrock", "sum(i=1..n-1, 100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)",
         2, any, {{-5, 5}}, 0.005, 2, {{1}}},
        {Function::himmelblau, "himmelblau", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
         2, 2, {{-5, 5}}, 0.01, 1, {{3, 2}, {-2.805118, 3.131312}, {-3.779310, -3.283186}, {3.584428, -1.848126}}},
        {Function::sphere, "sphere", "sum(x[i]^2)",
         1, any, {{-5.12, 5.12}}, 1e-4, 2.5, {{0}}},
        {Function::ackley, "ackley", "20 + e - 20*exp(-0.2*sqrt(sum(x[i]^2)/n)) - exp(sum(cos(2*pi*x[i]))/n)",
         1, any, {{-32.768, 32.768}}, 1e-4, 16, {{0}}},
        {Function::griewank, "griewank", "1 + sum(x[i]^2)/4000 - prod(cos(x[i]/sqrt(i)))",
         1, any, {{-600, 600}}, 1e-4, 300, {{0}}},
        {Function::schwefel, "schwefel", "sum(418.9828872724338 - x[i]*sin(sqrt(abs(x[i]))))",
         1, any, {{-500, 500}}, 1e-4, 20, {{420.968746}}},
        {Function::levy, "levy",
         "sin(pi*(x1 + 3)/4)^2 + sum(i=1..n-1, ((x[i] - 1)/4)^2*(1 + 10*sin(pi*(x[i] + 3)/4 + 1)^2))"
         " + ((x[n] - 1)/4)^2*(1 + sin(pi*(x[n] + 3)/2)^2)",
         1, any, {{-10, 10}}, 1e-4, 5, {{1}}},
        {Function::zakharov, "zakharov", "sum(x[i]^2) + sum(i/2*x[i])^2 + sum(i/2*x[i])^4",
         1, any, {{-5, 10}}, 1e-4, 2.5, {{0}}},
        {Function::styblinski_tang, "styblinski_tang", "sum(x[i]^4 - 16*x[i]^2 + 5*x[i])/2",
         1, any, {{-5, 5}}, 1e-4, 1, {{-2.903534}}, 0, -39.16616570377142},
        {Function::beale, "beale", "(1.5 - x + x*y)^2 + (2.25 - x + x*y^2)^2 + (2.625 - x + x*y^3)^2",
         2, 2, {{-4.5, 4.5}}, 1e-4, 1, {{3, 0.5}}},
        {Function::booth, "booth", "(x + 2*y - 7)^2 + (2*x + y - 5)^2",
         2, 2, {{-10, 10}}, 1e-4, 5, {{1, 3}}},
        {Function::branin, "branin", "(y - 5.1*x^2/(4*pi^2) + 5*x/pi - 6)^2 + 10*(1 - 1/(8*pi))*cos(x) + 10",
         2, 2, {{-5, 10}, {0, 15}}, 1e-4, 0.5, {{pi, 2.275}, {-pi, 12.275}, {3 * pi, 2.475}}, 1.25 / pi},
        {Function::six_hump_camel, "six_hump_camel", "(4 - 2.1*x^2 + x^4/3)*x^2 + x*y + (4*y^2 - 4)*y^2",
         2, 2, {{-3, 3}, {-2, 2}}, 1e-4, 1, {{0.089842, -0.712656}, {-0.089842, 0.712656}}, -1.031628453489877},
        {Function::goldstein_price, "goldstein_price",
         "(1 + (x + y + 1)^2*(19 - 14*x + 3*x^2 - 14*y + 6*x*y + 3*y^2))"
         " * (30 + (2*x - 3*y)^2*(18 - 32*x + 12*x^2 + 48*y - 36*x*y + 27*y^2))",
         2, 2, {{-2, 2}}, 1e-4, 0.5, {{0, -1}}, 3},
        {Function::easom, "easom", "-cos(x)*cos(y)*exp(-(x - pi)^2 - (y - pi)^2)",
         2, 2, {{-100, 100}}, 1e-4, 50, {{pi}}, -1},
    };
    // clang-format on
    return functions;
}

const NamedFunction& describe(Function function) { return named_functions().at(static_cast<int>(function)); }
std::string_view name_of(Function function) { return describe(function).name; }

}  // namespace kernelab::search
