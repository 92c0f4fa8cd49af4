#pragma once

// The simulator as a library: find_package(soctwin), and link soctwin::soctwin. It is not thread-safe.
// Each run is in a SystemC kernel of its own, so a policy must not touch the SystemC objects of yours.
// An object that was moved from may only be assigned to or destroyed.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "plugin.hpp"
#include "result.hpp"

namespace soctwin::api {

/// Bad input, or a run that cannot go on. The message is the one that the program prints.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

using soctwin::ApplicationResult;
using soctwin::ApplicationState;
using soctwin::DeviceResult;
using soctwin::ProgramResult;
using soctwin::RailResult;
using soctwin::Result;
using soctwin::SensorResult;
using soctwin::State;

class Scenario {
public:
    using MakeGovernor = std::function<std::unique_ptr<plugin::Governor>(const std::vector<double>& frequencies_mhz)>;
    using MakeSplitter = std::function<std::unique_ptr<plugin::Splitter>(const std::vector<plugin::Device>& devices)>;
    using MakeScheduler = std::function<std::unique_ptr<plugin::Scheduler>(const std::vector<plugin::Core>& cores)>;

    /// A bundled name or a file. Each setting is as --set takes it, such as "frequency.big=2GHz".
    explicit Scenario(const std::string& name_or_path, const std::vector<std::string>& settings = {})
        : Scenario{name_or_path, settings, installed_bundle} {}
    Scenario(Scenario&& other) noexcept;
    Scenario& operator=(Scenario&& other) noexcept;
    ~Scenario();

    /// Puts a policy in place of the scenario's. Each run makes a new one, and the argument outlives it.
    void set_governor(const std::string& device, MakeGovernor make);
    void set_splitter(MakeSplitter make);
    void set_scheduler(MakeScheduler make);

    Result simulate() const;

private:
    friend class Simulation;
    friend class Soc;

#ifdef SOCTWIN_BUNDLE
    static constexpr const char* installed_bundle = SOCTWIN_BUNDLE;
#else
    static constexpr const char* installed_bundle = "";
#endif

    Scenario(const std::string& name_or_path, const std::vector<std::string>& settings, const char* bundle);

    struct Content;
    std::unique_ptr<Content> content_;
};

/// A run that can be advanced, read and steered. Steps change no result, and several runs may be alive at once.
class Simulation {
public:
    /// It starts at time 0, with a copy of the scenario.
    explicit Simulation(const Scenario& scenario);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Runs on for that many simulated seconds, or until the run is done.
    State advance(double seconds);
    State state() const;
    /// Runs on until it is done.
    Result finish();

    /// One of the device's operating points, such as "1400MHz". Under a governor that follows the load, its ceiling.
    void set_frequency(const std::string& device, const std::string& frequency);
    /// Shares by device, as in a scenario's `split`, for the launches that have not started.
    void set_split(const std::map<std::string, double>& shares);
    /// The level at which the fan runs unless a trip asks for more.
    void set_fan_level(std::size_t level);
    void set_ambient_c(double ambient_c);

private:
    struct Content;
    std::unique_ptr<Content> content_;
};

}  // namespace soctwin::api
