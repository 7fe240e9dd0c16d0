// Part of graze.hpp: room for a list whose length is not yet known.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_SCRATCH_HPP
#define GRAZE_SCRATCH_HPP

#include <atomic>
#include <cstddef>
#include <memory>

namespace graze {
namespace detail {

// A list cannot go straight into the caller's vector, which would first have to be resized to its whole capacity. That
// clears every item, however short the list is. This memory is never cleared: it is on the stack, or else a block
// that is handed on from one call to the next.
class Scratch {
public:
    Scratch() noexcept {} // NOLINT(modernize-use-equals-default): `= default` would allow `small_` to be cleared.
    Scratch(const Scratch &) = delete;
    Scratch &operator=(const Scratch &) = delete;
    ~Scratch() {
        if (large_) swap_with_spare();
    }

    // Makes room for at least so many bytes. What was in it is lost.
    void *reserve(size_t bytes) {
        if (bytes > size() && !large_) swap_with_spare();
        if (bytes > size()) large_.reset(new Block{bytes, std::unique_ptr<unsigned char[]>(new unsigned char[bytes])});
        return large_ ? large_->bytes.get() : small_;
    }

    size_t size() const noexcept { return large_ ? large_->size : sizeof small_; }

private:
    struct Block {
        size_t size;
        std::unique_ptr<unsigned char[]> bytes;
    };

    // One for all threads, since MinGW cannot be trusted to destroy a thread_local.
    struct Spare {
        std::atomic<Block *> block{nullptr};
        ~Spare() { delete block.exchange(nullptr); }
    };

    void swap_with_spare() noexcept {
        static Spare spare;
        large_.reset(spare.block.exchange(large_.release()));
    }

    alignas(std::max_align_t) unsigned char small_[2048];
    std::unique_ptr<Block> large_;
};

} // namespace detail
} // namespace graze

#endif // GRAZE_SCRATCH_HPP
