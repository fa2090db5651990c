// On the simulator, which gives the marks, the kernels and their launches are this file's own. All that the
// student's file supplies is the device functions, and those are never shown the history or the clock.
// nvcc joins no device code across files here, so a GPU runs the copy in the student's file.

#include "launchers.hpp"

#ifdef KERNELAB_SIMULATED

#include "sim/control.hpp"
#include "workloads.cuh"

void set_interruptions(std::uint64_t seed) {
    kernelab::sim::set_strictness(
        {.interruptions = seed, .readers_must_fence = true, .releases_must_be_strong = true});
}

void start(int* state, const Trial& trial) { launch(count_atomically<int>, state, trial); }
void start(SpinLock* state, const Trial& trial) { launch(count_under_lock<SpinLock>, state, trial); }
void start(TicketLock* state, const Trial& trial) { launch(count_under_lock<TicketLock>, state, trial); }
void start(BoundedBuffer* state, const Trial& trial) {
    launch(produce_and_consume<BoundedBuffer>, state, trial);
}
void start(SharedLock* state, const Trial& trial) { launch(read_and_write<SharedLock>, state, trial); }
void start(Table* state, const Trial& trial) { launch(dine<Table>, state, trial); }

#endif
