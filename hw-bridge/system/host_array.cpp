#include "hw-bridge/system/host_array.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <limits>

#include "common/error.hpp"
#include "common/text/quantity_text.hpp"

namespace soctwin::bridge {

HostArray::HostArray(std::uint64_t bytes) : size_{static_cast<std::size_t>(bytes)} {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t usable = (size_ + page - 1) / page * page;
    void* memory = bytes > std::numeric_limits<std::size_t>::max() / 2
                       ? MAP_FAILED
                       : mmap(nullptr, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        throw RunError{
            fmt::format("cannot allocate {}; make the problem smaller", to_text(Bytes{static_cast<double>(bytes)}))};
    }
    memory_.reset(static_cast<std::byte*>(memory),
                  [length = usable + page](std::byte* start) { munmap(start, length); });
    mprotect(data() + usable, page, PROT_NONE);
}

std::uint64_t physical_memory_bytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace soctwin::bridge
