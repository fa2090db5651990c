// Tiles of several warps, which meet in shared memory. cooperative_groups.h includes this.

#pragma once

namespace cooperative_groups {
namespace details {

struct TileRoom {
    static constexpr unsigned most_warps = 32;
    static constexpr unsigned largest_value = 32;

    /// The warps that have come to each tile's barrier, ever. Tile t of size s has number 1024 / s + t.
    unsigned arrivals[most_warps];
    alignas(16) char values[most_warps][largest_value];
};

class BlockWithRoom : public thread_block {
public:
    KERNELAB_DEVICE explicit BlockWithRoom(TileRoom& own) : thread_block(this_thread_block()), room(own) {
        if (thread_rank() < TileRoom::most_warps) room.arrivals[thread_rank()] = 0;
        sync();
    }

    TileRoom& room;
};

}  // namespace details

template <unsigned MostThreads = 1024>
struct block_tile_memory : details::TileRoom {};

template <unsigned MostThreads>
KERNELAB_DEVICE details::BlockWithRoom this_thread_block(block_tile_memory<MostThreads>& room) {
    return details::BlockWithRoom(room);
}

template <unsigned Size, class Parent>
class thread_block_tile<Size, Parent, true> {
    static_assert(Size <= 512 && (Size & (Size - 1)) == 0, "a tile's size is a power of two up to 512");
    static constexpr unsigned warps = Size / 32;

public:
    KERNELAB_DEVICE thread_block_tile(unsigned meta_rank, unsigned meta_size, details::TileRoom& own)
        : room(own), meta_rank_(meta_rank), meta_size_(meta_size) {}
    template <class Other>
    KERNELAB_DEVICE thread_block_tile(const thread_block_tile<Size, Other>& other)
        : thread_block_tile(other.meta_group_rank(), other.meta_group_size(), other.room) {}

    static KERNELAB_DEVICE constexpr unsigned num_threads() { return Size; }
    static KERNELAB_DEVICE constexpr unsigned size() { return Size; }
    static KERNELAB_DEVICE unsigned thread_rank() { return thread_block::thread_rank() % Size; }
    KERNELAB_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
    KERNELAB_DEVICE unsigned meta_group_size() const { return meta_size_; }

    KERNELAB_DEVICE void sync() const {
        __syncwarp();
        if (details::lane() == 0) {
            unsigned* const arrivals = room.arrivals + 1024 / Size + thread_block::thread_rank() / Size;
            __threadfence_block();
            const unsigned round = atomicAdd(arrivals, 1u) / warps;
            while (atomicAdd(arrivals, 0u) / warps == round) {
            }
            __threadfence_block();
        }
        __syncwarp();
    }

    /// Combines the value that the first lane of each warp has, and gives every thread the result.
    template <class T, class Operator>
    KERNELAB_DEVICE T across_warps(T value, Operator combine) const {
        static_assert(sizeof(T) <= details::TileRoom::largest_value, "the value is too large for a tile");
        const unsigned warp = thread_block::thread_rank() / 32;
        const auto slot = [&](unsigned index)
                              KERNELAB_LAMBDA { return reinterpret_cast<T*>(room.values + index); };
        if (details::lane() == 0) *slot(warp) = value;
        sync();
        const unsigned first = warp / warps * warps;
        T result = *slot(first);
        for (unsigned i = 1; i < warps; ++i) result = combine(result, *slot(first + i));
        sync();
        return result;
    }

    KERNELAB_DEVICE int any(int vote) const {
        return across_warps(__any_sync(~0u, vote), [](int a, int b) KERNELAB_LAMBDA { return a | b; });
    }
    KERNELAB_DEVICE int all(int vote) const { return !any(!vote); }
    template <class T>
    KERNELAB_DEVICE T shfl(T value, unsigned rank) const {
        unsigned warp = 0;
        return across_warps(this_warp().shfl(value, rank % 32), [&](T kept, T next) KERNELAB_LAMBDA {
            return ++warp == rank % Size / 32 ? next : kept;
        });
    }
    template <class T>
    __device__
        __attribute__((unavailable("the simulator does not support scans over tiles larger than a warp"))) T
        shfl_up(T value, unsigned delta) const;

    static KERNELAB_DEVICE thread_block_tile<32> this_warp() { return {thread_rank() / 32, warps}; }

    details::TileRoom& room;

private:
    unsigned meta_rank_;
    unsigned meta_size_;
};

}  // namespace cooperative_groups
