#include "sim/scenario/plugins.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cmath>

#include "common/text/strings.hpp"
#include "include/soctwin/plugin.hpp"
#include "platform-models/governors/policy_parts.hpp"
#include "sim/scenario/own_scheduler.hpp"
#include "sim/scenario/python_policy.hpp"

namespace soctwin {
namespace {

using yaml::Value;

class WrittenTunables final : public plugin::Tunables {
public:
    explicit WrittenTunables(const yaml::Node& tunables) : tunables_{tunables, "tunables"} {}

    double number(const char* name, double otherwise) const override {
        asked_.emplace_back(name);
        const auto value = yaml::Fields{tunables_}.optional(name);
        return value ? value->number(yaml::any_sign) : otherwise;
    }

    void refuse_unasked() const { tunables_.fields(asked_); }

private:
    Value tunables_;
    mutable std::vector<std::string> asked_;
};

/// The library stays loaded, since what it made may live as long as the process.
void* find_maker(const Value& path, const std::string& noun, const char* macro) {
    const std::string file = std::filesystem::absolute(path.file()).string();
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        path.fail(fmt::format("cannot load the {}: {}; build it with -shared -fPIC (see docs/reference/cpp.md)", noun,
                              printable(dlerror())));
    }
    const auto version = reinterpret_cast<int (*)()>(dlsym(library, ("soctwin_" + noun + "_version").c_str()));
    void* maker = dlsym(library, ("soctwin_make_" + noun).c_str());
    if (version == nullptr || maker == nullptr) {
        path.fail(fmt::format("{} holds no {}; end its source with {}(YourClass)", quote(path.text()), noun, macro));
    }
    if (version() < plugin::oldest_loadable_version || version() > plugin::interface_version) {
        path.fail(fmt::format("{} was built for version {} of soctwin/plugin.hpp, and this is {}; build it again",
                              quote(path.text()), version(), plugin::interface_version));
    }
    return maker;
}

template <typename Made, typename Subject>
std::unique_ptr<Made> make(void* maker, const Subject& subject, const yaml::Node& written, const Place& place) {
    const WrittenTunables tunables{written};
    std::unique_ptr<Made> made;
    try {
        made.reset(reinterpret_cast<Made* (*)(const Subject&, const plugin::Tunables&)>(maker)(subject, tunables));
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        throw InputError{place, "the plug-in refused to start: " + printable(error.what())};
    }
    tunables.refuse_unasked();
    return made;
}

template <typename Policy>
std::unique_ptr<Policy> not_null(std::unique_ptr<Policy> made, const std::string& noun) {
    if (!made)
        throw InputError{"the function that makes the " + noun + " returned null; return a new object each time"};
    return made;
}

class PluginPolicy final : public FrequencyPolicy {
public:
    explicit PluginPolicy(std::unique_ptr<plugin::Governor> governor)
        : governor_{std::move(governor)}, period_{governor_->period_s()} {}

    Seconds period() const override { return period_; }
    std::size_t choose(const LoadSample& sample) override {
        return governor_->choose({sample.time.value(), sample.elapsed.value(), sample.load, sample.executing,
                                  sample.point, sample.highest, sample.hottest ? sample.hottest->value() : std::nan(""),
                                  sample.board});
    }

private:
    std::unique_ptr<plugin::Governor> governor_;
    Seconds period_;
};

}  // namespace

bool names_a_plugin(const Value& value) {
    return value.is_scalar() && (ends_with(value.text(), ".so") || names_a_python_policy(value.text()) ||
                                 value.text().find('/') != std::string::npos);
}

GovernorFactory adopt_governor(api::Scenario::MakeGovernor make, const Clock& clock, const Value& name) {
    // The plug-in may keep a reference to them.
    const auto kept = std::make_shared<const std::vector<double>>(clock.frequencies_mhz());
    GovernorFactory factory = [make = std::move(make), kept] {
        return std::make_unique<PluginPolicy>(not_null(make(*kept), "governor"));
    };
    const double period_s = factory()->period().value();
    if (!(period_s >= sampling_periods.least && period_s <= sampling_periods.most)) {
        name.fail(fmt::format("its period_s() is {:g}; it must be from {:g} to {:g}", period_s, sampling_periods.least,
                              sampling_periods.most));
    }
    return factory;
}

void adopt_splitter(api::Scenario::MakeSplitter make, Scenario& scenario) {
    struct Roster {
        PerDevice<std::string> names;
        std::vector<plugin::Device> devices;
    };
    const auto roster = std::make_shared<Roster>();
    roster->names.values() = names_of(scenario.platform.devices);
    for (const DeviceId id : scenario.devices) {
        const Device& device = scenario.platform.devices[id];
        roster->devices.push_back({roster->names[id].c_str(), device.kind() == DeviceKind::gpu, device.cores});
    }
    const auto factory = [make = std::move(make), roster] { return not_null(make(roster->devices), "splitter"); };
    // A maker that refuses does so now, and not in a run.
    factory();
    scenario.splitter = factory;
}

void adopt_scheduler(api::Scenario::MakeScheduler make, const Value& name, Scenario& scenario) {
    struct Roster {
        PerDevice<std::string> clusters;
        PerCore<LogicalCpu> cpus;
        std::vector<plugin::Core> cores;
    };
    const Platform& platform = scenario.platform;
    const auto roster = std::make_shared<Roster>(
        Roster{PerDevice<std::string>{names_of(platform.devices)}, logical_cpus(platform), {}});
    for (const LogicalCpu& cpu : roster->cpus)
        roster->cores.push_back(
            {cpu.name.c_str(), roster->clusters[cpu.cluster].c_str(), full_capacity(platform, cpu.cluster)});
    const auto factory = [make = std::move(make), roster](const Platform& /*platform*/) {
        return std::make_unique<OwnScheduler>(not_null(make(roster->cores), "scheduler"), roster->cores);
    };
    const double period_s = factory(platform)->period().value();
    if (period_s != 0 && !(period_s >= sampling_periods.least && period_s <= sampling_periods.most)) {
        name.fail(fmt::format("its period_s() is {:g}; it must be 0, or from {:g} to {:g}", period_s,
                              sampling_periods.least, sampling_periods.most));
    }
    scenario.cpu_scheduler = name.text();
    scenario.has_own_policy = true;
    if (scenario.conditions.scheduling) scenario.conditions.scheduling->make_policy = factory;
}

GovernorFactory load_governor(const Value& path, const Clock& clock, const yaml::Node& tunables) {
    if (names_a_python_policy(path.text())) return adopt_governor(python_governor(path, tunables), clock, path);
    const auto from_library = [maker = find_maker(path, "governor", "SOCTWIN_GOVERNOR"), tunables,
                               place = path.place()](const std::vector<double>& frequencies_mhz) {
        return make<plugin::Governor>(maker, frequencies_mhz, tunables, place);
    };
    return adopt_governor(from_library, clock, path);
}

void load_splitter(const Value& path, const yaml::Node& tunables, Scenario& scenario) {
    if (names_a_python_policy(path.text())) return adopt_splitter(python_splitter(path, tunables), scenario);
    const auto from_library = [maker = find_maker(path, "splitter", "SOCTWIN_SPLITTER"), tunables,
                               place = path.place()](const std::vector<plugin::Device>& devices) {
        return make<plugin::Splitter>(maker, devices, tunables, place);
    };
    adopt_splitter(from_library, scenario);
}

void load_scheduler(const Value& path, const yaml::Node& tunables, Scenario& scenario) {
    if (names_a_python_policy(path.text())) return adopt_scheduler(python_scheduler(path, tunables), path, scenario);
    const auto from_library = [maker = find_maker(path, "scheduler", "SOCTWIN_SCHEDULER"), tunables,
                               place = path.place()](const std::vector<plugin::Core>& cores) {
        return make<plugin::Scheduler>(maker, cores, tunables, place);
    };
    adopt_scheduler(from_library, path, scenario);
}

}  // namespace soctwin
