// The plainest lock: whoever turns `held` from 0 to 1 has it, and the others try again at once.

#include "workloads.cuh"

__device__ void acquire(SpinLock* lock) {
    // BEGIN SOLUTION: spin until this thread has turned `held` from 0 to 1, and then fence.
    while (atomicCAS(&lock->held, 0U, 1U) != 0U) {
    }
    __threadfence();  // no later read may find what was there before the lock was ours
    // END SOLUTION
}

__device__ void release(SpinLock* lock) {
    // BEGIN SOLUTION: fence, and then set `held` to 0 with an atomic.
    __threadfence();  // our writes must be seen before the lock is seen to be free
    atomicExch(&lock->held, 0U);
    // END SOLUTION
}

void run_lock(SpinLock* lock, const Trial& trial) { launch(count_under_lock<SpinLock>, lock, trial); }
