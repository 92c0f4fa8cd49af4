#pragma once

// The simulator as a library: find_package(soctwin), and link soctwin::soctwin. It is not thread-safe.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "plugin.hpp"

namespace soctwin::api {

/// Bad input, or a run that cannot go on. The message is the one that the program prints.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The fields are named as in `simulate --json`. Later releases may add more at the end.
// A figure that is null there is NaN here: the time and energy of a run that did not finish, and the energy of a device
// that states no power.

struct DeviceResult {
    double energy_j = 0;
    double busy_s = 0;
    std::uint64_t work_groups = 0;
    double mean_frequency_mhz = 0;
    double throttled_s = 0;
};

struct SensorResult {
    double peak_c = 0;
    double mean_c = 0;
};

struct Result {
    /// "ok", or why the run stopped: "runaway", "shutdown" or "time_limit".
    std::string status;
    double time_s = 0;
    double energy_j = 0;
    std::map<std::string, DeviceResult> devices;
    std::map<std::string, SensorResult> sensors;
    std::optional<double> first_throttle_s;
    /// One line on what held the run back.
    std::string limit;
    /// When a run that did not finish was stopped.
    std::optional<double> stopped_s = {};
};

class Scenario {
public:
    using MakeGovernor = std::function<std::unique_ptr<plugin::Governor>(const std::vector<double>& frequencies_mhz)>;
    using MakeSplitter = std::function<std::unique_ptr<plugin::Splitter>(const std::vector<plugin::Device>& devices)>;

    /// A bundled name or a file. Each setting is as --set takes it, such as "frequency.big=2GHz".
    explicit Scenario(const std::string& name_or_path, const std::vector<std::string>& settings = {})
        : Scenario{name_or_path, settings, installed_bundle} {}
    Scenario(Scenario&& other) noexcept;
    Scenario& operator=(Scenario&& other) noexcept;
    ~Scenario();

    /// Puts a policy in place of the scenario's. Each run makes a new one, and the argument outlives it.
    void set_governor(const std::string& device, MakeGovernor make);
    void set_splitter(MakeSplitter make);

    Result simulate() const;

private:
#ifdef SOCTWIN_BUNDLE
    static constexpr const char* installed_bundle = SOCTWIN_BUNDLE;
#else
    static constexpr const char* installed_bundle = "";
#endif

    Scenario(const std::string& name_or_path, const std::vector<std::string>& settings, const char* bundle);

    struct Content;
    std::unique_ptr<Content> content_;
};

}  // namespace soctwin::api
