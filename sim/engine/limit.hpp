#pragma once

#include "include/soctwin/result.hpp"
#include "platform-models/description/platform.hpp"
#include "workloads/description/task_graph.hpp"

namespace soctwin {

/// What held a run back most, as `Result` states it.
struct Limit {
    std::string kind;
    std::string device;
    std::string text;
};

/// For a run that finished. `serial` is the part of its `host_s` that was serial tasks.
Limit find_limit(const Result& result, const Platform& platform, const TaskGraph& tasks, Seconds serial);

}  // namespace soctwin
