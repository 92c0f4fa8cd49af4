#pragma once

#include "platform-models/compute/job.hpp"
#include "sim/runtime/thread_job.hpp"

namespace soctwin {

/// The job of running that many of a launch's work-groups, from that stretch of its range, on some of a device's cores.
/// It lasts as long as the core that the runtime deals the most work.
Job dealt_job(const Device& device, std::size_t cores, Dealing dealing, const Launch& launch, std::uint64_t groups,
              Stretch stretch, const GroupCost& cost);

}  // namespace soctwin
