#pragma once

#include <memory>

#include "hw-bridge/campaign/microbenchmark.hpp"
#include "hw-bridge/session/run_plan.hpp"

namespace soctwin::bridge {

inline constexpr std::size_t most_experiments = 10'000;

/// A microbenchmark on some devices or single cores.
struct Load {
    Microbenchmark benchmark;
    std::vector<std::string> devices;
};

/// What leaves one capture: idling, a microbenchmark, or a run.
struct Experiment {
    /// Its capture's folder.
    std::string name;
    /// Changes with its settings, so that a campaign is not resumed with others.
    std::string fingerprint;
    std::string role = "fit";
    /// Which of its repeats it is.
    std::uint64_t round = 1;

    /// The one that is measured, and any that runs beside it.
    std::vector<std::shared_ptr<const Load>> loads;
    std::shared_ptr<const RunPlan> run;
    std::optional<std::uint64_t> warm_up;
    /// Those under load. A microbenchmark's may be single cores.
    std::vector<std::string> devices;

    ClockRequests clocks;
    std::optional<double> fan;
    std::optional<Celsius> cool_to;
    Seconds cool_limit{120};
    /// Idle time that is captured before the load and after it.
    Seconds lead;
    Seconds rest;
    /// For a run, only an estimate.
    Seconds duration;

    /// With a cool-down that takes all the time that it may.
    Seconds longest() const { return (cool_to ? cool_limit : Seconds{}) + lead + duration + rest; }
};

/// The devices whose clocks an experiment loads.
std::vector<std::string> clocked_devices(const Experiment& experiment, const Board& board);

/// A campaign file, before its experiments are spelt out, which takes the board.
struct CampaignFile {
    yaml::Node document;
    /// An empty map without a platform.
    yaml::Node platform_document;
    PlatformMap platform;
    RigOptions rig;
};

/// `platform` replaces the file's.
CampaignFile load_campaign(const std::string& name_or_path, const std::optional<std::string>& platform);

/// Every experiment in order, with `each` and `repeats` spelt out.
std::vector<Experiment> read_experiments(const CampaignFile& file, const Board& board);

/// Reads one that has no `each` left.
Experiment read_experiment(const yaml::Value& value, const CampaignFile& file, const Board& board);

}  // namespace soctwin::bridge
