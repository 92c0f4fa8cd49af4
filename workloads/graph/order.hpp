#pragma once

#include "workloads/description/task_graph.hpp"

namespace soctwin {

/// The application's tasks, each after those that it waits for. Throws an InputError that names a cycle.
std::vector<std::size_t> dependency_order(const Application& application);

}  // namespace soctwin
