#pragma once

#include "api/json.hpp"
#include "api/listener.hpp"
#include "platform-models/import/hotspot/files.hpp"

namespace soctwin::api {

/// One key of a HotSpot config, as the caller gives it.
struct DieSetting {
    std::string key;
    std::string value;
    Place place;
};

/// HotSpot's files.
struct ThermalRequest {
    std::filesystem::path floorplan;
    std::filesystem::path power_trace;
    std::optional<std::filesystem::path> config = {};
    /// They replace the config's values.
    std::vector<DieSetting> settings = {};
    /// If so, even a trace of one row needs its interval.
    bool wants_transient = false;
};

struct Die {
    Floorplan floorplan;
    hotspot::Config config;
    hotspot::PowerTrace trace;
    Seconds interval;
    ThermalNetwork network;

    Seconds duration() const { return interval * static_cast<double>(trace.rows()); }
};

struct BlockHeat {
    Watts mean_power;
    Celsius peak{-hotspot::zero_celsius.value()};
    Celsius last;
    Celsius steady;
};

struct ThermalResponse {
    Die die;
    /// Parallel to the floorplan.
    std::vector<BlockHeat> blocks;
    /// The texts of a .ttrace file and of a steady-state file.
    std::string transient;
    std::string steady;
};

Die read_die(const ThermalRequest& request, Listener& listener);

/// Heats the die with its power trace, and finds its steady state under the trace's mean power.
ThermalResponse heat_die(Die die);

Json to_json(const ThermalResponse& response);

}  // namespace soctwin::api
