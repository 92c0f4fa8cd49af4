#include <algorithm>
#include <numeric>
#include <soctwin/plugin.hpp>

namespace {

using namespace soctwin::plugin;

/// Gives each device a part of what is left, in proportion to the pace of its last chunk.
class PaceSplitter final : public Splitter {
public:
    PaceSplitter(const std::vector<Device>& devices, const Tunables& tunables)
        : devices_{devices}, pace_(devices.size()), boldness_{std::clamp(tunables.number("boldness", 0.7), 0.0, 1.0)} {}

    std::uint64_t take(const WorkRequest& request) override {
        const std::uint64_t wave = devices_[request.device].cores;
        if (request.last_duration_s > 0)
            pace_[request.device] = static_cast<double>(request.last_groups) / request.last_duration_s;
        // Until every pace is known, small chunks find it out.
        if (std::count(pace_.begin(), pace_.end(), 0.0) > 0) return wave;
        const double share = pace_[request.device] / std::accumulate(pace_.begin(), pace_.end(), 0.0);
        const auto groups = static_cast<std::uint64_t>(boldness_ * share * static_cast<double>(request.groups_left));
        return std::max(groups / wave * wave, wave);
    }

private:
    std::vector<Device> devices_;
    /// Work-groups a second.
    std::vector<double> pace_;
    double boldness_;
};

}  // namespace

SOCTWIN_SPLITTER(PaceSplitter)
