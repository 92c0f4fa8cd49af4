#pragma once

#include "calibration/logs/timed_runs.hpp"
#include "calibration/studies/study_file.hpp"
#include "platform-models/description/platform.hpp"
#include "workloads/description/workload.hpp"

// E. Aghapour's runs of networks under the Arm Compute Library on an RK3399. A network was timed in blocks of layers.
namespace soctwin::rk3399 {

struct BlockSetting {
    std::string device;
    double mhz = 0;
    /// Of the A72s, which feed the Mali. 0 for a CPU.
    double host_mhz = 0;

    bool operator<(const BlockSetting& other) const {
        return std::tie(device, mhz, host_mhz) < std::tie(other.device, other.mhz, other.host_mhz);
    }
};

struct BlockRun {
    Seconds time;
    Watts power;
};

/// Each block has its own device and clock, and they take turns.
struct MixedRun {
    std::vector<BlockSetting> blocks;
    Seconds time;
};

struct Network {
    std::string name;
    Workload workload;
    /// The first layer of each block, and then the count of layers.
    std::vector<std::size_t> starts;
    std::map<BlockSetting, std::vector<BlockRun>> alone = {};
    std::vector<MixedRun> mixed = {};

    double macs(std::size_t first_layer, std::size_t end) const;
};

StudyFile study_file();
std::vector<Network> read_networks(const std::filesystem::path& data);

/// A whole run on one device. The clocks of the idle devices were not logged, and are taken to be their lowest.
TableRow row_of(const BlockSetting& setting, const std::vector<BlockRun>& blocks, const Platform& board);

}  // namespace soctwin::rk3399
