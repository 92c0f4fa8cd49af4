#include "sim/uncertainty/trust.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/layer_demand.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"

namespace soctwin {
namespace {

using yaml::Node;
using yaml::Origin;

/// False if the platform states no range for that key.
bool note_if_outside(const Node* ranges, const std::string& key, const std::string& prefix, const Amount& amount,
                     std::vector<Extrapolation>& outside) {
    const Node* range = ranges != nullptr ? ranges->find(key) : nullptr;
    if (range == nullptr) return false;
    const yaml::Value written{*range, "calibration.range." + key};
    std::vector<double> ends;
    for (const yaml::Value& end : written.items()) {
        const auto bound = read_amount(end.text());
        if (const auto number = bound ? number_in(*bound, amount.unit) : std::nullopt) ends.push_back(*number);
    }
    if (ends.size() != 2) written.fail("a range is its least and its most value, like [20 C, 30 C]");
    if (amount.number < ends[0] || amount.number > ends[1]) {
        outside.push_back({prefix + key,
                           fmt::format("{}{} is {}; the measurements cover {} to {}", prefix, printable(key),
                                       printable(amount.text()), range->children[0].text, range->children[1].text),
                           amount, CalibratedRange{ends[0], ends[1]}});
    }
    return true;
}

/// Finds the assumed numbers, and those that override a calibrated file's.
NumberFindings::Part inspect_part(const Node& tree, const Node* ranges) {
    NumberFindings::Part found;
    std::set<std::string> sourced_files;
    for_each_parameter(tree, [&](const std::string& key, const Node& node, const Amount& /*amount*/) {
        const Origin origin = node.provenance.origin;
        found.has_fitted = found.has_fitted || origin == Origin::fitted;
        if (origin == Origin::fitted || origin == Origin::published) sourced_files.insert(node.place.name);
        if (origin == Origin::assumed) found.assumed.push_back(key);
    });
    if (!found.has_fitted) return found;
    const std::string prefix = tree.key + ".";
    for_each_parameter(tree, [&](const std::string& key, const Node& node, const Amount& amount) {
        if (note_if_outside(ranges, key.substr(prefix.size()), prefix, amount, found.outside)) return;
        const bool is_overridden =
            node.provenance.origin == Origin::unstated && sourced_files.count(node.place.name) == 0;
        if (!is_overridden || key == "workload.iterations") return;
        found.outside.push_back(
            {key, fmt::format("{} was set to {}, with no measurement behind it", printable(key), printable(node.text)),
             amount});
    });
    return found;
}

class Assessment {
public:
    Assessment(const Node& document, const Scenario& scenario, const Result& result)
        : document_{document},
          scenario_{scenario},
          result_{result},
          ranges_{yaml::find_path(document, "platform.calibration.range")},
          needs_{yaml::find_path(document, "platform.calibration.intervals.needs")} {}

    Trust assess(const NumberFindings& findings) {
        check_range("ambient", {scenario_.conditions.environment.ambient.value(), "C"});
        if (!result_.sensors.empty()) check_range("peak", {std::round(result_.peak_c()), "C"});
        for (const DeviceId id : scenario_.platform.devices.ids()) {
            const Device& device = scenario_.platform.devices[id];
            if (is_used(id))
                check_range("frequency." + device.name, {in_megahertz(scenario_.requested_frequency(id)), "MHz"});
        }
        add_findings(findings.platform);
        if (findings.platform.has_fitted) {
            for (const NewPart& part : scenario_.platform.new_parts) note_unless_fitted(part);
        } else {
            trust_.outside.push_back({"platform", "none of the platform's numbers was fitted to a measurement"});
        }
        if (const auto gap = scenario_.workload.gap_warning())
            trust_.outside.insert(trust_.outside.begin(), {"incomplete", *gap});
        if (!scenario_.workload.programs.empty())
            trust_.outside.push_back(
                {"workload", "its threads' instructions and traffic are as stated, and no error is known for them"});
        const std::vector<Launch>& launches = scenario_.workload.launches;
        const bool has_frames =
            std::any_of(launches.begin(), launches.end(), [](const Launch& each) { return each.measured.has_value(); });
        if (has_frames)
            trust_.outside.push_back(
                {"workload",
                 "its frames are measured times, scaled by the clocks; shaders and their traffic are not modelled"});
        if (scenario_.conditions.scheduling && !scenario_.conditions.scheduling->offline.empty())
            trust_.outside.push_back({"offline", "no run with cores offline has been measured"});
        if (!has_corrections(scenario_) && scenario_.workload.has_kernels()) {
            trust_.outside.push_back({"workload", "the workload was not timed on this set-up"});
        }
        add_findings(findings.workload);
        for (const std::string& key : result_.steered)
            trust_.outside.push_back({key, key + " was set while the run went on, and no such run has been measured"});
        for (const DeviceId id : scenario_.platform.processors) {
            if (has_worked(id)) check_fit(id);
        }
        trust_.has_kernels = scenario_.workload.has_kernels();
        trust_.is_measured = trust_.has_kernels && was_every_kernel_timed();
        const bool has_time_missed = note_misfit(misfit_.time, "time");
        const bool has_like_cases = trust_.is_measured ? trust_.outside.empty() : !scenario_.workload.is_inferred;
        if (scenario_.workload.has_layers()) {
            add_errors_of_networks();
        } else if (uses_usual_devices() && has_like_cases && !has_time_missed && scenario_.workload.programs.empty() &&
                   !has_frames) {
            add_stated_errors();
        }
        if (note_misfit(misfit_.power.value_or(0), "power")) trust_.energy_interval.reset();
        return std::move(trust_);
    }

    std::vector<StatedParameter> parameters() const {
        std::vector<StatedParameter> found;
        const auto note = [&](const std::string& key, const Node& node, const Amount& value) {
            const yaml::Provenance& stated = node.provenance;
            if (stated.origin == Origin::unstated || !affects_the_run(key)) return;
            found.push_back({key, value, stated.origin, standard_error(node, value), stated.source, node.place});
        };
        for (const char* part : {"platform", "workload"}) for_each_parameter(*document_.find(part), note);
        return found;
    }

private:
    std::optional<double> stated_error(const std::string& key) const {
        const Node* error = yaml::find_path(document_, "platform.calibration." + key);
        return error != nullptr ? std::optional{yaml::Value{*error, "calibration." + key}.fraction({0, 100})}
                                : std::nullopt;
    }

    /// What `calibrate workload` had to go on for a device that worked.
    void check_fit(DeviceId device) {
        const std::string& name = scenario_.platform.devices[device].name;
        if (has_corrections(scenario_) && !scenario_.workload.graph && find_correction(scenario_, device) == nullptr)
            trust_.outside.push_back({"workload", "the workload was not timed on " + name});
        const std::optional<FitCoverage> fit = recorded_coverage(*document_.find("workload"), scenario_, device);
        if (!fit) return;
        fewest_settings_ = std::min(fewest_settings_.value_or(fit->settings), fit->settings);
        misfit_.time = std::max(misfit_.time, fit->misfit.time);
        misfit_.power = std::max(misfit_.power, fit->misfit.power);
        // The errors of fits to one run, at other clocks, are known only for real demands on some boards.
        if (!scenario_.workload.is_inferred && needs_ == nullptr) return;
        check_covered("cores." + name, {static_cast<double>(scenario_.cores_at_work(device)), ""}, fit->cores);
        for (const auto& [clocked, range] : fit->frequency_mhz) {
            const auto id = find_id(scenario_.platform.devices, clocked);
            if (!id) continue;
            check_covered("frequency." + clocked, {in_megahertz(scenario_.requested_frequency(*id)), "MHz"}, range);
            // A trip or a governor may have held it lower, by more than a fit is off in any case.
            constexpr double clearly_lower = 0.97;
            if (const double mean_mhz = result_.devices.at(clocked).mean_frequency_mhz;
                mean_mhz < clearly_lower * range.least)
                check_covered("frequency." + clocked, {std::round(mean_mhz), "MHz"}, range);
        }
    }

    void check_covered(const std::string& key, const Amount& amount, const CalibratedRange& range) {
        const auto is_it = [&](const Extrapolation& each) { return each.key == key; };
        if ((amount.number >= range.least && amount.number <= range.most) ||
            std::any_of(trust_.outside.begin(), trust_.outside.end(), is_it))
            return;
        trust_.outside.push_back({key,
                                  fmt::format("{} is {}; the workload's runs cover {:g} to {}", key, amount.text(),
                                              range.least, Amount{range.most, amount.unit}.text()),
                                  amount, range});
    }

    /// False if the fit met its own runs.
    bool note_misfit(double error, const char* quantity) {
        if (error <= most_fit_error) return false;
        trust_.outside.push_back({"workload", fmt::format("the workload's fit missed its own runs by {:.0f} % in {}",
                                                          100 * error, quantity)});
        return true;
    }

    /// Errors that were measured after a fit to several runs, or on some of the devices, hold for no lesser case.
    bool is_like_the_checks() const {
        if (needs_ == nullptr) return true;
        const yaml::Fields fields = yaml::Value{*needs_, "calibration.intervals.needs"}.fields({"device", "runs"});
        const std::vector<DeviceId>& all = scenario_.platform.processors;
        const auto is_another = [&](DeviceId id) {
            return has_worked(id) && scenario_.platform.devices[id].name != fields.required("device").text();
        };
        return std::none_of(all.begin(), all.end(), is_another) &&
               fewest_settings_ >= fields.required("runs").whole(1, UINT32_MAX);
    }

    /// It is never narrower than the fit's own errors, whose mean is `misfit`.
    template <typename Q>
    std::optional<std::array<Q, 2>> interval_around(Q value, const std::string& key, double misfit) const {
        // Nine in ten normal errors are within this many times their mean size.
        constexpr double mean_errors_to_cover = 2.06;
        const std::optional<double> stated = stated_error(key);
        if (!stated || std::isnan(value.value())) return std::nullopt;
        const double ratio = 1 + std::max(*stated, mean_errors_to_cover * misfit);
        return std::array{value / ratio, value * ratio};
    }

    void add_stated_errors() {
        trust_.time_error = stated_error(trust_.is_measured ? "time_error.measured" : "time_error.source");
        // No task graph, thread mapping or split by chunks has been measured, and a duration is no prediction.
        const SplitMethod method = scenario_.split.method;
        if (scenario_.workload.graph || scenario_.threads || scenario_.duration || method == SplitMethod::dynamic ||
            method == SplitMethod::guided || !is_like_the_checks())
            return;
        const std::vector<DeviceId>& all = scenario_.platform.processors;
        const bool is_split = std::count_if(all.begin(), all.end(), [&](DeviceId id) { return has_worked(id); }) > 1;
        const std::string kind = !trust_.is_measured ? "source" : is_split ? "split" : "alone";
        trust_.time_interval = interval_around(Seconds{result_.time_s}, "intervals." + kind + ".time", misfit_.time);
        // The checks that need a fit had the runs' energies in it.
        if (needs_ != nullptr && !misfit_.power) return;
        trust_.energy_interval = interval_around(Joules{result_.energy_j}, "intervals." + kind + ".energy",
                                                 misfit_.time + misfit_.power.value_or(0));
    }

    /// They were measured on convolutional networks in fp32, with no corrections, on one device at a time.
    void add_errors_of_networks() {
        const Workload& workload = scenario_.workload;
        double in_convolutions = 0;
        double in_all = 0;
        for (const Launch& launch : workload.launches) {
            const LayerDemand* layer = launch.layer();
            const bool is_known =
                layer != nullptr && layer->precision == Precision::fp32 && layer->operators.front() == "Conv";
            in_convolutions += is_known ? static_cast<double>(launch.range.groups()) : 0;
            in_all += static_cast<double>(launch.range.groups());
        }
        const std::vector<DeviceId>& all = scenario_.platform.processors;
        for (const DeviceId id : all) {
            const Device& device = scenario_.platform.devices[id];
            if (has_worked(id) && device.kind() == DeviceKind::npu)
                trust_.outside.push_back(
                    {"platform.devices." + device.name, "the model of an NPU has not been validated"});
        }
        const auto is_on_the_board = [](const Extrapolation& each) { return starts_with(each.key, "platform"); };
        if (!workload.is_launch_list() || scenario_.duration || has_corrections(scenario_) ||
            2 * in_convolutions < in_all ||
            std::count_if(all.begin(), all.end(), [&](DeviceId id) { return has_worked(id); }) > 1 ||
            std::any_of(trust_.outside.begin(), trust_.outside.end(), is_on_the_board))
            return;
        trust_.time_error = stated_error("time_error.network");
        trust_.time_interval = interval_around(Seconds{result_.time_s}, "intervals.network.time", 0);
        trust_.energy_interval = interval_around(Joules{result_.energy_j}, "intervals.network.energy", 0);
    }

    void note_unless_fitted(const NewPart& part) {
        const std::string& name = scenario_.platform.devices[part.device].name;
        const std::string key = "platform.devices." + name;
        bool is_fitted = false;
        for_each_parameter(*yaml::find_path(document_, key), [&](const std::string&, const Node& node, const Amount&) {
            is_fitted = is_fitted || node.provenance.origin == Origin::fitted;
        });
        if (!is_fitted) trust_.outside.push_back({key, name + " is not a part that this platform was calibrated with"});
    }

    /// A platform's stated error was measured on its default devices, and holds for no others.
    bool uses_usual_devices() const {
        const std::vector<DeviceId>& usual = scenario_.platform.runtime.devices;
        for (const DeviceId id : scenario_.platform.processors) {
            if (has_worked(id) && std::find(usual.begin(), usual.end(), id) == usual.end()) return false;
        }
        return true;
    }

    bool was_every_kernel_timed() const {
        for (const Launch& launch : scenario_.workload.launches) {
            // A task graph's serial work states its cycles.
            if (scenario_.workload.graph && !launch.origin) continue;
            for (const DeviceId id : scenario_.platform.processors) {
                if (has_worked(id) && !was_timed_on(scenario_, id, launch.origin.get())) return false;
            }
        }
        return true;
    }

    bool has_worked(DeviceId device) const {
        return result_.devices.at(scenario_.platform.devices[device].name).work_groups > 0;
    }

    bool is_used(DeviceId device) const {
        const Device& described = scenario_.platform.devices[device];
        return has_worked(device) || result_.devices.at(described.name).thread_s > 0 || !described.is_processor();
    }

    /// If a device does no work in this run, only its power parameters matter. Of a device's operating points, only the
    /// voltage of the requested one does.
    bool affects_the_run(const std::string& key) const {
        constexpr std::string_view prefix = "platform.devices.";
        const std::size_t name_end = key.find('.', prefix.size());
        if (!starts_with(key, prefix) || name_end == std::string::npos) return true;
        const std::string_view whole = key;
        const auto device = find_id(scenario_.platform.devices, whole.substr(prefix.size(), name_end - prefix.size()));
        if (!device) return true;
        const std::string_view own_key = whole.substr(name_end + 1);
        if (starts_with(own_key, "format_1.") || (starts_with(own_key, "layers.") && !scenario_.workload.has_layers()))
            return false;
        if (!starts_with(own_key, "operating_points.")) return is_used(*device) || starts_with(own_key, "power.");
        if (!ends_with(own_key, ".1")) return false;
        const Node* frequency = yaml::find_path(document_, key.substr(0, key.size() - 1) + "0");
        return frequency != nullptr && parse<Hertz>(frequency->text) == scenario_.requested_frequency(*device);
    }

    void check_range(const std::string& key, const Amount& amount) {
        note_if_outside(ranges_, key, "", amount, trust_.outside);
    }

    void add_findings(const NumberFindings::Part& part) {
        std::copy_if(part.assumed.begin(), part.assumed.end(), std::back_inserter(trust_.assumed),
                     [&](const std::string& key) { return affects_the_run(key); });
        trust_.outside.insert(trust_.outside.end(), part.outside.begin(), part.outside.end());
    }

    const Node& document_;
    const Scenario& scenario_;
    const Result& result_;
    const Node* ranges_;
    const Node* needs_;
    /// Over the fits of the devices that worked.
    WorkloadMisfit misfit_;
    std::optional<std::size_t> fewest_settings_;
    Trust trust_;
};

}  // namespace

Trust assess_trust(const Node& document, const Scenario& scenario, const Result& result) {
    return assess_trust(document, inspect_numbers(document), scenario, result);
}

Trust assess_trust(const Node& document, const NumberFindings& findings, const Scenario& scenario,
                   const Result& result) {
    return Assessment{document, scenario, result}.assess(findings);
}

NumberFindings inspect_numbers(const Node& document) {
    const Node* ranges = yaml::find_path(document, "platform.calibration.range");
    return {inspect_part(*document.find("platform"), ranges), inspect_part(*document.find("workload"), ranges)};
}

std::vector<StatedParameter> parameters_in_use(const Node& document, const Scenario& scenario, const Result& result) {
    return Assessment{document, scenario, result}.parameters();
}

}  // namespace soctwin
