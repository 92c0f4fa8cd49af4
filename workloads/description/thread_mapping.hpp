#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace soctwin {

/// How a CPU runtime turns work-items into threads. The first three methods are those of T. Miyazaki et al.,
/// "Evaluation of the RuCL Framework on Raspberry Pi".
struct ThreadMapping {
    enum class Method {
        /// One thread per work-item, all alive at once.
        all_at_a_time,
        /// One thread per work-item, in batches of `threads`.
        little_by_little,
        /// Each of `threads` loops over an equal, contiguous part.
        in_the_loop,
        /// Each of `threads` claims `chunk` work-items at a time until none is left.
        dynamic,
    };

    Method method = Method::in_the_loop;
    /// The paper's L.
    std::uint64_t threads = 1;
    std::uint64_t chunk = 1;

    /// The most threads that are alive at once.
    std::uint64_t alive(std::uint64_t items) const {
        return method == Method::all_at_a_time || items < threads ? items : threads;
    }
    bool has_thread_per_item() const { return method == Method::all_at_a_time || method == Method::little_by_little; }
};

/// In the order of `ThreadMapping::Method`.
inline std::vector<std::string> thread_method_names() {
    return {"all-at-a-time", "little-by-little", "in-the-loop", "dynamic"};
}

inline std::string name_of(ThreadMapping::Method method) {
    return thread_method_names()[static_cast<std::size_t>(method)];
}

}  // namespace soctwin
