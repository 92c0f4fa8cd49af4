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
    // The block that stays takes the heap up to where a huge page can start.
    const auto first = reinterpret_cast<std::uintptr_t>(std::malloc(1));
    [[maybe_unused]] static void* volatile filler = std::malloc(huge_page - first % huge_page);
    void* block = std::malloc(prepared + huge_page / 2);
    madvise(reinterpret_cast<void*>(first - first % huge_page + huge_page), prepared, MADV_HUGEPAGE);
    void* volatile freed = block;
    std::free(freed);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const before_libraries)(int, char**, char**) = prepare_heap;

}  // namespace

void start_quickly() { yaml::use_recorded_events(bundled_yaml_events()); }

}  // namespace soctwin::cli
