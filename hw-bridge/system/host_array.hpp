#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace soctwin::bridge {

/// Zeroed bytes that start on a page, as runtimes need in order to work on them in place. A page that
/// faults follows them, so a kernel that overruns them does not go on to corrupt the bridge.
class HostArray {
public:
    HostArray() = default;
    /// Throws a RunError if the memory cannot be had.
    explicit HostArray(std::uint64_t bytes);

    std::byte* data() const { return memory_.get(); }
    std::size_t size() const { return size_; }

private:
    std::shared_ptr<std::byte> memory_;
    std::size_t size_ = 0;
};

std::uint64_t physical_memory_bytes();

}  // namespace soctwin::bridge
