#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace soctwin::bridge {

/// Linux's numbers of some cores.
using CpuList = std::vector<int>;

inline constexpr int most_cpus = 1024;

/// Reads "0-3,6" or "0 1 2 3". Throws an InputError without a place.
CpuList parse_cpu_list(std::string_view text);
std::string cpu_list_text(const CpuList& cpus);

/// The cores that the process could use when this was first called.
const CpuList& usable_cpus();

/// For a copy of another board's files, which names cores that are not here.
CpuList wrapped_to_usable(CpuList cpus);

/// Keeps a thread on `cpus`, or on all usable ones if that is empty. Thread 0 is the caller.
/// Throws a RunError if one of the cores is not usable.
void pin_thread(const CpuList& cpus, int thread = 0);

/// The ids of this process's threads.
std::set<int> process_threads();

}  // namespace soctwin::bridge
