// kernelab-simcc: the front end as a program, for build systems.

#include <cstdint>
#include <iostream>
#include <span>
#include <stdexcept>

#include "os/files.hpp"
#include "sim/frontend/build_cache.hpp"
#include "sim/frontend/user_cache.hpp"

namespace {

using namespace kernelab;
using namespace kernelab::sim::frontend;
namespace fs = std::filesystem;

constexpr const char* usage = R"(usage: kernelab-simcc [OPTION...] FILE... -o PROGRAM
       kernelab-simcc [OPTION...] -c FILE -o OBJECT [-MF RULE]
       kernelab-simcc [OPTION...] --ptx|--checked-ptx FILE.cu [-o FILE.ptx]
Builds CUDA for the simulator. A FILE is .cu, .cpp or .c, or for a program also .o, .a or .so.

  -I DIR  -D NAME  -U NAME  -std=STANDARD  -WARNING  -w  -pedantic
  -L DIR  -l LIBRARY  -Wl,OPTION
  -march=CPU  -mavx2  -fPIC  -fwrapv  -fno-exceptions  -fno-rtti  -funsigned-char
  -fno-openmp                 ignores OpenMP's pragmas
  --expt-relaxed-constexpr    lets device code call any constexpr function, as in nvcc
  --cache DIR                 keeps precompiled headers and results there, not in ~/.cache/kernelab

-O2, -g, -pthread and their kin are taken and ignored: the simulator decides those.
The status is 1 after a compile error, and 2 for bad usage or CUDA that the simulator lacks.
)";

enum class Goal : std::uint8_t { program, object, ptx, checked_ptx, help };

struct Request {
    Goal goal = Goal::program;
    CompileJob job{.flags = {"-fopenmp"}, .checks_host_file = true};
    Paths inputs;
    fs::path output;
    fs::path rule;
    Arguments link_flags = {"-fopenmp"};
};

Request read_request(std::span<char*> words) {
    Request request;
    for (auto next = words.begin(); next != words.end();) {
        std::string word = *next++;
        const auto value = [&] {
            if (next == words.end()) throw std::runtime_error(word + " needs a value after it.");
            return *next++;
        };
        for (const std::string_view kin : {"-isystem", "-iquote", "-idirafter"}) {
            if (word.starts_with(kin)) word.replace(0, kin.size(), "-I");
        }
        if (word == "-I" || word == "-D" || word == "-U" || word == "-L" || word == "-l") word += value();

        // clang-format off
        if (word == "-o") request.output = value();
        else if (word == "-MF") request.rule = value();
        else if (word == "--cache") request.job.cache = value();
        else if (word == "-c") request.goal = Goal::object;
        else if (word == "--ptx") request.goal = Goal::ptx;
        else if (word == "--checked-ptx") request.goal = Goal::checked_ptx;
        else if (word == "--help" || word == "-h") return {.goal = Goal::help};
        else if (word.starts_with("-L") || word.starts_with("-l") || word.starts_with("-Wl,")) request.link_flags.push_back(word);
        else if (word.starts_with('-')) request.job.flags.push_back(word);
        else if (!word.empty()) request.inputs.emplace_back(word);
        // clang-format on
    }
    return request;
}

int status_of(const BuildResult& result) {
    std::cerr << result.diagnostics;
    if (result.succeeded) return 0;
    return result.unsupported.empty() ? 1 : 2;
}

int compile_one(Request request) {
    request.job.source = request.inputs.front();
    if (request.goal != Goal::object && !is_cuda_file(request.job.source))
        throw std::runtime_error("only a .cu file has PTX, and " + request.job.source.string() + " is none.");
    if (request.goal == Goal::object) request.job.object = request.output;
    if (request.goal == Goal::object) fs::create_directories(fs::absolute(request.output).parent_path());
    const BuildResult result = compile_with_user_cache(request.job);
    if (result.succeeded && !request.rule.empty())
        os::write_file(request.rule, make_rule(request.output, result.inputs));
    if (result.succeeded && request.goal != Goal::object) {
        os::write_file(request.output.empty() ? "/dev/stdout" : request.output,
                       request.goal == Goal::ptx ? result.ptx : result.checked_ptx);
    }
    return status_of(result);
}

int build_program(Request request) {
    const os::TemporaryFolder scratch;
    int count = 0;
    for (fs::path& input : request.inputs) {
        if (input.extension() == ".o" || input.extension() == ".a" || input.extension() == ".so") continue;
        request.job.source = input;
        request.job.object = input = scratch / (std::to_string(++count) + ".o");
        if (const int status = status_of(compile_with_user_cache(request.job)); status != 0) return status;
    }
    return status_of(link(request.inputs, request.output, request.link_flags));
}

}  // namespace

int main(int count, char** words) try {
    const Request request = read_request({words + 1, words + count});
    if (request.goal == Goal::help) {
        std::cout << usage;
        return 0;
    }
    const bool needs_output = request.goal == Goal::program || request.goal == Goal::object;
    const bool has_inputs =
        request.goal == Goal::program ? !request.inputs.empty() : request.inputs.size() == 1;
    if (!has_inputs || (needs_output && request.output.empty())) {
        std::cerr << usage;
        return 2;
    }
    return request.goal == Goal::program ? build_program(request) : compile_one(request);
} catch (const std::exception& error) {
    std::cerr << "kernelab-simcc: " << error.what() << '\n';
    return 2;
}
