// cuRAND's host API. A generator deals its output from many subsequences in turn, with the same code that a
// kernel would run.

#include <curand_kernel.h>

#include <array>
#include <bit>
#include <vector>

#include "sim/cudart/server/copies.hpp"
#include "sim/machine/xorwow.hpp"
#include "sim/report/host_faults.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): curand_kernel.h leaves this to the machine
kernelab_sim::Xorshift __kernelab_xorshift_advance(kernelab_sim::Xorshift state, unsigned long long count,
                                                   int shift) {
    return std::bit_cast<kernelab_sim::Xorshift>(
        kernelab::sim::machine::advance_xorshift(std::to_array(state.words), count, shift));
}

namespace kernelab::sim::cudart {

struct Generator {
    bool is_philox = false;
    bool is_on_host = false;
    std::uint64_t stream = 0;
    std::uint64_t seed = 0;
    std::uint64_t offset = 0;
    std::uint64_t turns = 0;                        ///< since the seed or the offset was set
    std::pair<std::size_t, std::size_t> last_draw;  ///< the size of its numbers, and how many it gave
    std::map<std::uint64_t, curandStateXORWOW> subsequences;
};

namespace {

constexpr std::uint64_t xorwow_subsequences = 4096;
constexpr std::uint64_t philox_subsequences = 65536;

Generator* find_generator(const Call& call, std::uint64_t handle) {
    const auto found = call.runtime.generators.find(handle);
    return found != call.runtime.generators.end() ? found->second.get() : nullptr;
}

template <bool is_on_host>
curandStatus_t create_generator(Call& call, Address result, int type) {
    const bool is_philox = type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    if (!is_philox && type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW)
        throw machine::Unsupported("cuRAND's generators other than XORWOW and Philox");
    const std::uint64_t handle = ++call.runtime.last_generator;
    if (call.give(result, handle) != cudaSuccess) return CURAND_STATUS_INITIALIZATION_FAILED;
    call.runtime.generators[handle] = std::make_shared<Generator>(Generator{is_philox, is_on_host});
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t destroy_generator(Call& call, std::uint64_t handle) {
    return call.runtime.generators.erase(handle) == 1 ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t prepare_generator(Call& call, std::uint64_t handle) {
    return find_generator(call, handle) != nullptr ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

template <std::uint64_t Generator::*setting>
curandStatus_t set_option(Call& call, std::uint64_t handle, std::uint64_t value) {
    Generator* generator = find_generator(call, handle);
    if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
    generator->*setting = value;
    if (setting != &Generator::stream) {
        generator->turns = 0;
        generator->subsequences.clear();
    }
    return CURAND_STATUS_SUCCESS;
}

/// In its turn a subsequence gives one draw: a number, or a normal pair.
template <class T, class Draw>
void take_xorwow_turn(Generator& generator, std::vector<T>& numbers, const Draw& draw) {
    const std::uint64_t turn = generator.offset + generator.turns++;
    const std::uint64_t subsequence = turn % xorwow_subsequences;
    const bool is_started = generator.subsequences.contains(subsequence);
    curandStateXORWOW& state = generator.subsequences[subsequence];
    if (!is_started) curand_init(generator.seed, subsequence, turn / xorwow_subsequences, &state);
    std::ranges::copy(draw(&state), std::back_inserter(numbers));
}

/// In its turn a subsequence gives four numbers. A call may begin or end among them.
template <class T, class Draw>
void take_philox_turn(Generator& generator, std::vector<T>& numbers, std::size_t count, const Draw& draw) {
    constexpr std::size_t numbers_a_turn = 4;
    constexpr std::size_t words_a_turn = numbers_a_turn * sizeof(T) / sizeof(unsigned);
    const std::uint64_t position = generator.offset + generator.turns;
    const std::uint64_t turn = position / numbers_a_turn;
    curandStatePhilox4_32_10 state;
    curand_init(generator.seed, turn % philox_subsequences, turn / philox_subsequences * words_a_turn,
                &state);
    for (std::size_t drawn = 0; drawn < numbers_a_turn;) {
        for (const T number : draw(&state)) {
            if (drawn++ < position % numbers_a_turn || numbers.size() == count) continue;
            numbers.push_back(number);
            ++generator.turns;
        }
    }
}

cudaError_t store_on_host(Call& call, Address output, std::span<const std::byte> bytes) {
    const Region* region = call.runtime.device.memory.nearest(output);
    if (output == 0) return call.fail(cudaErrorInvalidValue, wording::copy_of_null("destination"));
    if (region != nullptr && !region->host_can_touch()) {
        return call.fail(cudaErrorInvalidValue, wording::copy_on_wrong_side("A host generator", "destination",
                                                                            region->label.buffer_name()));
    }
    call.runtime.host.write(output, bytes);
    return cudaSuccess;
}

/// draw(state) returns an array of T.
template <class T, class Draw>
curandStatus_t generate(Call& call, std::uint64_t handle, Address output, std::size_t count,
                        const Draw& draw) {
    Generator* generator = find_generator(call, handle);
    if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
    constexpr std::size_t numbers_a_draw = sizeof(std::invoke_result_t<Draw, curandStateXORWOW*>) / sizeof(T);
    if (count % numbers_a_draw != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (count > machine::limits::global_memory / sizeof(T)) return CURAND_STATUS_OUT_OF_RANGE;
    if (count == 0) return CURAND_STATUS_SUCCESS;

    const std::pair draws{sizeof(T), numbers_a_draw};
    const bool is_mixed = std::exchange(generator->last_draw, draws) != draws && generator->turns != 0;
    if (is_mixed || (generator->is_philox && generator->offset != 0 && std::is_same_v<T, double>))
        call.note({.kind = "curand-order",
                   .message =
                       "These numbers have the right distribution, but may not be those that cuRAND gives: "
                       "its order is not copied after a change of distribution, or for Philox's doubles "
                       "after an offset."});

    std::vector<T> numbers;
    numbers.reserve(count);
    while (numbers.size() < count) {
        generator->is_philox ? take_philox_turn(*generator, numbers, count, draw)
                             : take_xorwow_turn(*generator, numbers, draw);
    }
    const std::span<const std::byte> bytes = std::as_bytes(std::span(numbers));
    const cudaError_t error = generator->is_on_host ? store_on_host(call, output, bytes)
                                                    : fill_with(call, output, bytes, generator->stream);
    return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

template <class T>
curandStatus_t generate_uniform(Call& call, std::uint64_t handle, Address output, std::size_t count) {
    return generate<T>(call, handle, output, count, [](auto* state) {
        const unsigned word = curand(state);
        if constexpr (std::is_same_v<T, double>) {
            return std::array{kernelab_sim::unit(word, curand(state))};
        } else if constexpr (std::is_same_v<T, float>) {
            return std::array{kernelab_sim::unit(word)};
        } else {
            return std::array{word};
        }
    });
}

/// The mean and the deviation come as the bits of doubles.
template <class T>
curandStatus_t generate_normal(Call& call, std::uint64_t handle, Address output, std::size_t count,
                               std::uint64_t mean, std::uint64_t deviation) {
    const auto scaled = [&](auto pair) {
        const auto centre = static_cast<T>(std::bit_cast<double>(mean));
        const auto spread = static_cast<T>(std::bit_cast<double>(deviation));
        return std::array{centre + spread * pair.x, centre + spread * pair.y};
    };
    return generate<T>(call, handle, output, count, [&](auto* state) {
        if constexpr (std::is_same_v<T, double>) {
            return scaled(curand_normal2_double(state));
        } else {
            return scaled(curand_normal2(state));
        }
    });
}

/// cuRAND has statuses of its own, which go in the reply and are none of CUDA's errors.
template <auto function>
constexpr Service curand_service{[](Call& call) {
                                     call.reply = std::to_string(unpack(function, call));
                                     return cudaSuccess;
                                 },
                                 true};

}  // namespace

void add_curand_services(Services& services) {
    services.insert({
        {"curandCreateGenerator", curand_service<create_generator<false>>},
        {"curandCreateGeneratorHost", curand_service<create_generator<true>>},
        {"curandDestroyGenerator", curand_service<destroy_generator>},
        {"curandSetStream", curand_service<set_option<&Generator::stream>>},
        {"curandSetPseudoRandomGeneratorSeed", curand_service<set_option<&Generator::seed>>},
        {"curandSetGeneratorOffset", curand_service<set_option<&Generator::offset>>},
        {"curandGenerateSeeds", curand_service<prepare_generator>},
        {"curandGenerate", curand_service<generate_uniform<unsigned>>},
        {"curandGenerateUniform", curand_service<generate_uniform<float>>},
        {"curandGenerateUniformDouble", curand_service<generate_uniform<double>>},
        {"curandGenerateNormal", curand_service<generate_normal<float>>},
        {"curandGenerateNormalDouble", curand_service<generate_normal<double>>},
    });
}

}  // namespace kernelab::sim::cudart
