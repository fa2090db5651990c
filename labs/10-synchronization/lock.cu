// The plainest lock: whoever turns `held` from 0 to 1 has it, and the others try again at once.

#include "workloads.cuh"

__device__ void acquire(SpinLock* lock) {
    // TODO: spin until this thread has turned `held` from 0 to 1, and then fence.
}

__device__ void release(SpinLock* lock) {
    // TODO: fence, and then set `held` to 0 with an atomic.
}

void run_lock(SpinLock* lock, const Trial& trial) { launch(count_under_lock<SpinLock>, lock, trial); }
