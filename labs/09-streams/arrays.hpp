// Given: the data on which the lab's program runs the first five stages.

#pragma once

#include <algorithm>
#include <cstdint>

#include "kit/buffer.hpp"
#include "kit/format.hpp"
#include "kit/random.hpp"
#include "kit/validate.hpp"
#include "scramble.hpp"

/// What process() computes. The program sets the rounds, to make the kernel as long as it wants.
inline Scramble scramble{.multiplier = 6364136223846793005, .increment = 1442695040888963407, .rounds = 16};

/// The arrays of a job, with its input in place on both sides.
struct Arrays {
    Arrays(std::size_t n, std::uint64_t seed) : input(n), output(n), device_input(n), device_output(n) {
        kernelab::kit::Random random(seed);
        std::generate_n(input.data(), n, [&] { return random.bits(); });
        device_input.copy_from(input.data());
    }

    Job job() {
        return {input.data(), output.data(), device_input.data(), device_output.data(), input.size()};
    }

    void upload(cudaStream_t stream) {
        CUDA_CHECK(cudaMemcpyAsync(device_input.data(), input.data(), input.bytes(), cudaMemcpyHostToDevice,
                                   stream));
    }
    void compute() { process(device_input.data(), device_output.data(), input.size(), nullptr); }
    void download(cudaStream_t stream) {
        CUDA_CHECK(cudaMemcpyAsync(output.data(), device_output.data(), output.bytes(),
                                   cudaMemcpyDeviceToHost, stream));
    }

    kernelab::kit::Problem check_output() const {
        const Scramble all = scramble.in_one_round();
        for (std::size_t i = 0; i < output.size(); ++i) {
            if (output.data()[i] == input.data()[i] * all.multiplier + all.increment) continue;
            return "output[" + kernelab::kit::format_count(i) +
                   (kernelab::kit::is_poison(output.data()[i]) ? "] was never written." : "] is wrong.");
        }
        return std::nullopt;
    }

    /// Does what is left of the job after the upload, and checks it.
    kernelab::kit::Problem finish_and_check() {
        compute();
        device_output.copy_to(output.data());
        return check_output();
    }

    kernelab::kit::PinnedBuffer<Word> input;
    kernelab::kit::PinnedBuffer<Word> output;
    kernelab::kit::DeviceBuffer<Word> device_input;
    kernelab::kit::DeviceBuffer<Word> device_output;
};
