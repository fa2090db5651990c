// Validates and times the stages of lab 09, beside the model's predictions, and draws their timelines.

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "arrays.hpp"
#include "handles.hpp"
#include "kit/format.hpp"
#include "kit/program.hpp"
#include "kit/timer.hpp"
#include "ragged_rows.hpp"
#include "timeline.hpp"

namespace {

using namespace kernelab::kit;
using Function = std::function<void()>;

// Copies over the bus never get very steady, and there are many rows.
constexpr Patience patience{.max_seconds = 0.25};

/// Sets the rounds so that the kernel takes `share` of the upload's time.
void calibrate(Arrays& arrays, double share) {
    const auto seconds = [](const Function& step) {
        return std::min(seconds_on_device(step), seconds_on_device(step));
    };
    const double wanted = share * seconds([&] { arrays.upload(nullptr); });
    for (int attempt = 0; attempt < 3; ++attempt) {
        const double rounds = scramble.rounds * wanted / seconds([&] { arrays.compute(); });
        scramble.rounds = static_cast<unsigned>(std::clamp(std::round(rounds), 1.0, 1e6));
    }
}

/// H, K and D, in seconds, and the handout's formulas.
struct Model {
    double upload;
    double kernel;
    double download;

    double split_upload() const { return (upload + std::max(upload, kernel) + kernel) / 2 + download; }
    double split_download() const { return upload + (kernel + std::max(kernel, download) + download) / 2; }
    double pipeline(unsigned parts) const {
        return (upload + kernel + download + (parts - 1) * std::max({upload, kernel, download})) / parts;
    }
};

Model measure_steps(Bench& bench, Arrays& arrays) {
    const auto measure = [&](const char* name, Work work, const Function& step) {
        const Row row = bench.measure({.name = name,
                                       .clock = Clock::round_trip,
                                       .work = work,
                                       .run = step,
                                       .validate = [&] { return arrays.finish_and_check(); },
                                       .patience = patience});
        return row.time ? row.time->median : 0;
    };
    const Work one_way = transferred(static_cast<double>(arrays.input.bytes()));
    bench.section("Each step alone");
    return {measure("upload, H", one_way, [&] { arrays.upload(nullptr); }),
            measure("kernel, K", {}, [&] { arrays.compute(); }),
            measure("download, D", one_way, [&] { arrays.download(nullptr); })};
}

struct Timed {
    std::string name;
    Function run;
    Kernels kernels = Kernels::take_turns;
};

/// Gives the stages whose results were right.
std::vector<Timed> measure_schedules(Bench& bench, Arrays& arrays, const Model& model) {
    const Job job = arrays.job();
    const Work work = transferred(2.0 * static_cast<double>(arrays.input.bytes()));
    std::vector<Timed> right;
    const auto measure = [&](const std::string& name, const char* peer, double predicted, const Function& run,
                             const char* timeline) {
        const auto poison_all = [&] {
            arrays.output.poison();
            arrays.device_input.poison();
            arrays.device_output.poison();
        };
        const Row row = bench.measure({name, Clock::round_trip, work, peer, poison_all, run,
                                       [&] { return arrays.check_output(); }, patience});
        if (predicted > 0) bench.fact(name + ", predicted", format_quantity(predicted, "s"), predicted);
        if (!row.problem && timeline != nullptr) right.push_back({timeline, run});
        return row;
    };

    bench.section("Two streams");
    measure(
        "serial", "", model.pipeline(1), [job] { run_serial(job); }, "serial");
    measure(
        "split-upload", "serial", model.split_upload(), [job] { run_split_upload(job); }, "split-upload");
    measure(
        "split-download", "serial", model.split_download(), [job] { run_split_download(job); },
        "split-download");
    measure(
        "pipeline, 2 parts", "serial", model.pipeline(2), [job] { run_pipeline(job, 2); }, nullptr);

    bench.section("Pipeline");
    const char* const peer = "both copies at once";
    Series measured{"the pipeline"};
    Series predicted{.name = "the formula", .style = Style::dashed, .modelled = bench.device().simulated};
    for (const unsigned parts : {4U, 8U, 16U, 64U, 256U}) {
        plot_time(measured, parts,
                  measure(
                      "pipeline, " + std::to_string(parts) + " parts", peer, model.pipeline(parts),
                      [job, parts] { run_pipeline(job, parts); }, parts == 8 ? "pipeline" : nullptr));
        if (!bench.once()) predicted.points.push_back({static_cast<double>(parts), model.pipeline(parts)});
    }
    bench.chart(
        {"Time against the number of parts", {"parts", "", true}, {"time", "s"}, {measured, predicted}});

    const Stream up;
    const Stream down;
    const auto copy_both_ways = [&] {
        arrays.upload(up);
        arrays.download(down);
        CUDA_CHECK(cudaDeviceSynchronize());
    };
    const auto prepare = [&] {
        arrays.upload(nullptr);
        arrays.compute();
        arrays.output.poison();
    };
    bench.measure({peer, Clock::round_trip, work, "", prepare, copy_both_ways,
                   [&] { return arrays.check_output(); }, patience});
    return right;
}

/// All on one scale, so that the charts can be compared.
void show_timelines(Bench& bench, const std::vector<Timed>& stages) {
    if (bench.once()) return;
    std::vector<std::vector<Operation>> timelines;
    double longest = 0;
    for (const Timed& stage : stages) {
        const auto& timeline = timelines.emplace_back(record_timeline(stage.run, stage.kernels));
        if (!timeline.empty()) longest = std::max(longest, timeline.back().end);
    }
    for (std::size_t i = 0; i < stages.size() && longest > 0; ++i) {
        bench.section("Timeline: " + stages[i].name);
        show_timeline(bench, stages[i].name, timelines[i], longest);
    }
}

void measure_small_kernels(Bench& bench) {
    constexpr std::size_t task_count = 8;
    constexpr std::size_t task_size = 32;
    scramble.rounds = bench.small() ? 50'000 : 500'000;
    Arrays arrays(task_count * task_size, bench.seed());
    std::vector<Task> tasks;
    for (std::size_t first = 0; first < arrays.input.size(); first += task_size)
        tasks.push_back({arrays.device_input.data() + first, arrays.device_output.data() + first, task_size});

    const auto measure = [&](const char* name, const char* peer, const Function& run) {
        const auto validate = [&] {
            arrays.device_output.copy_to(arrays.output.data());
            return arrays.check_output();
        };
        return bench.measure({.name = name,
                              .clock = Clock::round_trip,
                              .peer = peer,
                              .prepare = [&] { arrays.device_output.poison(); },
                              .run = run,
                              .validate = validate,
                              .patience = patience});
    };
    const Function side_by_side = [&] { run_side_by_side(tasks.data(), tasks.size(), nullptr); };
    bench.section("Eight kernels of one block");
    measure("one stream", "", [&] {
        for (const Task& task : tasks) process(task.in, task.out, task.count, nullptr);
    });
    if (!measure("side-by-side", "one stream", side_by_side).problem)
        show_timelines(bench, {{"side-by-side", side_by_side, Kernels::share}});
}

void run(Bench& bench) {
    const std::uint64_t percent = parse_count(bench.option("--kernel-percent"), "--kernel-percent");
    if (percent < 1 || percent > 1000) throw UsageError("--kernel-percent must be from 1 to 1000.");

    Arrays arrays(bench.size(), bench.seed());
    if (!bench.once()) calibrate(arrays, static_cast<double>(percent) / 100);
    const Model model = measure_steps(bench, arrays);
    show_timelines(bench, measure_schedules(bench, arrays, model));
    measure_small_kernels(bench);
    measure_child_launches(bench);
}

}  // namespace

void process(const Word* in, Word* out, std::size_t count, cudaStream_t stream) {
    trace(Lane::kernel, stream, [&] { launch_scramble(scramble, in, out, count, stream); });
}

int main(int argc, char** argv) {
    const auto footprint = [](double n) {
        return Footprint{.device = 2 * n * sizeof(Word), .host = 2 * n * sizeof(Word)};
    };
    return run_program(
        argc, argv,
        {.name = "09-streams",
         .summary = "Overlaps copies and kernels, and draws the timelines.",
         .size_means = "words of 8 bytes to upload, process and download",
         .size = 1 << 25,
         .small_size = 1 << 17,
         .footprint = footprint,
         .options = {{"--kernel-percent", "the kernel's time, in percent of the upload's", "100"}}},
        run);
}
