// The cuda back end: picks the kernels for a task, and moves their arguments and results.

#include "kit/buffer.hpp"
#include "search/cuda/compiled_kernels.cuh"
#include "search/cuda/launch.hpp"
#include "search/engine.hpp"

namespace kernelab::search {
namespace {

template <class Real, int fixed_dimensions, class Objective>
std::unique_ptr<Kernels> instantiate(Function function) {
    return std::unique_ptr<Kernels>(
        new CompiledKernels<Real, fixed_dimensions, Objective, CompiledIn>({}, {function}));
}

/// Each kernel costs compile time, so only the reference problems' sizes have their own.
std::unique_ptr<Kernels> choose_kernels(const Task& task) {
    if (task.functor != nullptr) {
        if (Kernels* kernels = task.functor->new_kernels()) return std::unique_ptr<Kernels>(kernels);
        throw BadInput("the cuda back end needs a functor from make_device_problem(), in a .cu file.");
    }
    if (task.objective.length > 0) return make_formula_kernels(task);
    if (task.precision == Precision::float64) {
        return with_objective<double>(task.function, [&]<class Objective>(Objective) {
            return instantiate<double, any_dimensions, Objective>(task.function);
        });
    }
    return with_objective<float>(task.function, [&]<class Objective>(Objective) {
        switch (task.dimensions) {
            case 2: return instantiate<float, 2, Objective>(task.function);
            case 3: return instantiate<float, 3, Objective>(task.function);
            case 4: return instantiate<float, 4, Objective>(task.function);
            default: return instantiate<float, any_dimensions, Objective>(task.function);
        }
    });
}

u32 blocks_for(u32 threads, u32 block_size) { return (threads + block_size - 1) / block_size; }

class CudaEngine final : public Engine {
public:
    explicit CudaEngine(const Task& task)
        : kernels_(choose_kernels(task)), winners_(ample_blocks()), host_winners_(winners_.size()) {
        CUDA_CHECK(cudaMemset(skipped_.data(), 0, skipped_.bytes()));
        // No kernel writes a winner's padding, whose download initcheck would otherwise report.
        CUDA_CHECK(cudaMemset(winners_.data(), 0, winners_.bytes()));
    }

    void prepare(Work work) override { kernels_->prepare(work); }

    Best<double> best_trial(const Box& box, Trials trials) override {
        const u32 blocks = winner_blocks(trials);
        kernels_->best_trial(blocks, box, trials, winners_.data(), skipped_.data());
        return best_winner(blocks);
    }

    void run_stages(Hypersquare& search, const StagePlan& plan) override {
        search_.copy_from(&search);
        kernels_->stages(search_.data(), plan, skipped_.data());
        search_.copy_to(&search);
    }

    Best<double> best_in_cone(const Cone& cone, Trials trials) override {
        const u32 blocks = winner_blocks(trials);
        cone_.copy_from(&cone);
        kernels_->best_in_cone(blocks, cone_.data(), trials, winners_.data(), skipped_.data());
        return best_winner(blocks);
    }

    void descend(const Bounds& bounds, Descents descents, double* ends) override {
        const std::size_t numbers = std::size_t{descents.starts.count} * (bounds.dimensions + 1);
        if (ends_.size() < numbers) ends_ = kit::DeviceBuffer<double>(numbers);
        kernels_->descend(blocks_for(descents.starts.count, descent_threads), bounds, descents, ends_.data(),
                          skipped_.data());
        CUDA_CHECK(cudaMemcpy(ends, ends_.data(), numbers * sizeof(double), cudaMemcpyDeviceToHost));
    }

    u64 skipped() const override {
        u64 count = 0;
        skipped_.copy_to(&count);
        return count;
    }

private:
    u32 winner_blocks(Trials trials) const {
        const u32 needed = blocks_for(trials.count, best_trial_threads);
        return needed < winners_.size() ? needed : static_cast<u32>(winners_.size());
    }

    Best<double> best_winner(u32 blocks) {
        CUDA_CHECK(cudaMemcpy(host_winners_.data(), winners_.data(), blocks * sizeof(Best<double>),
                              cudaMemcpyDeviceToHost));
        Best<double> best;
        for (u32 block = 0; block < blocks; ++block) best.merge(host_winners_.data()[block]);
        return best;
    }

    std::unique_ptr<Kernels> kernels_;
    kit::DeviceBuffer<Best<double>> winners_;
    kit::PinnedBuffer<Best<double>> host_winners_;
    kit::DeviceBuffer<Hypersquare> search_{1};
    kit::DeviceBuffer<Cone> cone_{1};
    kit::DeviceBuffer<double> ends_{1};
    kit::DeviceBuffer<u64> skipped_{1};
};

}  // namespace

std::unique_ptr<Engine> make_cuda_engine(const Task& task) {
    require_device();
    return std::make_unique<CudaEngine>(task);
}

}  // namespace kernelab::search
