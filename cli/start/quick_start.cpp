#include "cli/start/quick_start.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#include "common/yaml/recorded_events.hpp"

namespace soctwin::cli {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// SystemC's library clears 3 MB as it starts, and the page faults for that would take a quarter of a short run. So
/// the first of the heap comes in huge pages, where the system has them.
void prepare_heap(int /*argc*/, char** /*argv*/, char** /*environment*/) {
    constexpr std::size_t prepared = 2 * huge_page;
    mallopt(M_MMAP_THRESHOLD, 2 * prepared);
    mallopt(M_TRIM_THRESHOLD, 4 * prepared);
    // This block stays, and takes the heap to just before a huge page, which nothing may touch before the advice.
    constexpr std::size_t room_for_headers = 256;
    static void* volatile first_block = std::malloc(1);
    const auto first = reinterpret_cast<std::uintptr_t>(first_block);
    const std::uintptr_t start = (first + room_for_headers + huge_page) / huge_page * huge_page;
    [[maybe_unused]] static void* volatile filler = std::malloc(start - room_for_headers - first);
    void* block = std::malloc(prepared + 2 * room_for_headers);
    madvise(reinterpret_cast<void*>(start), prepared, MADV_HUGEPAGE);
    void* volatile freed = block;
    std::free(freed);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const before_libraries)(int, char**, char**) = prepare_heap;

}  // namespace

void start_quickly() { yaml::use_recorded_events(bundled_yaml_events()); }

}  // namespace soctwin::cli
