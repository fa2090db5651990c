#include "ragged_rows.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "by_thread.hpp"
#include "kit/random.hpp"
#include "kit/transfer.hpp"

using namespace kernelab::kit;

void measure_child_launches(Bench& bench) {
    const std::size_t count = bench.small() ? 2000 : 100'000;
    const std::size_t long_length = bench.small() ? 30'000 : 500'000;
    Random random(bench.seed());
    std::vector<std::size_t> starts{0};
    std::vector<unsigned> values;
    std::vector<Word> expected;
    for (std::size_t row = 0; row < count; ++row) {
        values.resize(values.size() + (row % (count / 8) == 7 ? long_length : random.integer(0, 16)));
        const auto first = values.begin() + static_cast<std::ptrdiff_t>(starts.back());
        std::generate(first, values.end(), [&] { return static_cast<unsigned>(random.bits()); });
        expected.push_back(std::accumulate(first, values.end(), Word{0}));
        starts.push_back(values.size());
    }
    expected.push_back(std::ranges::max(expected));

    const DeviceBuffer<unsigned> device_values = to_device(values);
    const DeviceBuffer<std::size_t> device_starts = to_device(starts);
    DeviceBuffer<Word> results(count + 1);
    const Rows rows{device_values.data(), device_starts.data(), count};
    const auto measure = [&](const char* name, const char* peer, const auto& stage) {
        bench.measure(
            {.name = name,
             .work = bytes(static_cast<double>(device_values.bytes() + device_starts.bytes())),
             .peer = peer,
             .prepare = [&] { results.poison(); },
             .run = [&] { stage(rows, results.data(), results.data() + count); },
             .validate = [&] { return compare_exactly(to_host(results), expected, {"sums, then largest"}); },
             .patience = {.max_seconds = 0.25}});
    };
    bench.section("Many short rows, and eight long ones");
    measure("a thread for each row", "", sum_rows_by_thread);
    measure("child-launches", "a thread for each row", sum_rows);
}
