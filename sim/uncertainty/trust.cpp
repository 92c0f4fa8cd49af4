#include "sim/uncertainty/trust.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text/strings.hpp"
#include "common/yaml/reader.hpp"
#include "sim/uncertainty/parameters.hpp"

namespace soctwin {
namespace {

using yaml::Node;
using yaml::Origin;

class Assessment {
public:
    Assessment(const Node& document, const Scenario& scenario, const Result& result)
        : document_{document},
          scenario_{scenario},
          result_{result},
          ranges_{yaml::find_path(document, "platform.calibration.range")} {}

    Trust conclude() {
        check_range("ambient", "", {scenario_.conditions.environment.ambient.value(), "C"});
        if (const auto peak = result_.peak()) check_range("peak", "", {std::round(peak->value()), "C"});
        for (std::size_t i = 0; i < scenario_.platform.devices.size(); ++i) {
            const Device& device = scenario_.platform.devices[i];
            if (is_used(i)) check_range("frequency." + device.name, "", {in_megahertz(requested(device)), "MHz"});
        }
        if (!survey(*document_.find("platform"))) {
            trust_.outside.push_back({"platform", "none of the platform's numbers was fitted to a measurement"});
        }
        for (const NewPart& part : scenario_.platform.new_parts) note_unless_fitted(part);
        if (!has_corrections(scenario_)) {
            trust_.outside.push_back({"workload", "the workload was not timed on this set-up"});
        }
        survey(*document_.find("workload"));
        trust_.is_measured = was_timed();
        const std::string key = std::string{"calibration.time_error."} + (trust_.is_measured ? "measured" : "source");
        const Node* error = yaml::find_path(document_, "platform." + key);
        if (error != nullptr && uses_usual_devices() && (!trust_.is_measured || trust_.outside.empty()))
            trust_.time_error = yaml::Value{*error, key}.fraction({0, 100});
        return std::move(trust_);
    }

private:
    void note_unless_fitted(const NewPart& part) {
        const std::string& name = scenario_.platform.devices[part.device].name;
        const std::string key = "platform.devices." + name;
        bool is_fitted = false;
        for_each_parameter(*yaml::find_path(document_, key), [&](const std::string&, const Node& node, const Amount&) {
            is_fitted = is_fitted || node.provenance.origin == Origin::fitted;
        });
        if (!is_fitted) trust_.outside.push_back({key, name + " is not a part that this platform was calibrated with"});
    }

    /// A platform's stated error is that of the devices which it splits over by default.
    bool uses_usual_devices() const {
        const std::vector<std::size_t>& usual = scenario_.platform.runtime.devices;
        for (std::size_t i = 0; i < result_.devices.size(); ++i) {
            if (result_.devices[i].work_groups > 0 && std::find(usual.begin(), usual.end(), i) == usual.end())
                return false;
        }
        return true;
    }

    bool was_timed() const {
        for (const Launch& launch : scenario_.workload.launches) {
            // A task graph's serial work states its cycles.
            if (scenario_.workload.graph && !launch.origin) continue;
            for (std::size_t i = 0; i < result_.devices.size(); ++i) {
                if (result_.devices[i].work_groups > 0 && !was_timed_on(scenario_, i, launch.origin.get()))
                    return false;
            }
        }
        return true;
    }

    Hertz requested(const Device& device) const {
        return scenario_.platform.clocks[device.clock]
            .points[scenario_.conditions.requested_points[device.clock]]
            .frequency;
    }

    bool is_used(std::size_t device) const {
        return result_.devices[device].work_groups > 0 || result_.devices[device].kind == DeviceKind::memory;
    }

    /// An idle device matters only by its power, and an operating point only if it is asked for.
    bool bears_on_the_run(const std::string& key) const {
        const std::vector<std::string> steps = split(key, '.');
        if (steps.size() < 4 || steps[1] != "devices") return true;
        for (std::size_t i = 0; i < scenario_.platform.devices.size(); ++i) {
            const Device& device = scenario_.platform.devices[i];
            if (device.name != steps[2]) continue;
            if (steps[3] == "operating_points" && steps.size() == 6) {
                const Node* frequency = yaml::find_path(document_, key.substr(0, key.rfind('.')) + ".0");
                const auto amount = frequency != nullptr ? read_amount(frequency->text) : std::nullopt;
                return steps[5] == "1" && amount && number_in(*amount, "MHz") == in_megahertz(requested(device));
            }
            return is_used(i) || steps[3] == "power";
        }
        return true;
    }

    /// False if the platform states no range for that key.
    bool check_range(const std::string& key, const std::string& prefix, const Amount& amount) {
        const Node* range = ranges_ != nullptr ? ranges_->find(key) : nullptr;
        if (range == nullptr) return false;
        const yaml::Value written{*range, "calibration.range." + key};
        std::vector<double> ends;
        for (const yaml::Value& end : written.items()) {
            const auto bound = read_amount(end.text());
            if (const auto number = bound ? number_in(*bound, amount.unit) : std::nullopt) ends.push_back(*number);
        }
        if (ends.size() != 2) written.fail("a range is its least and its most value, like [20 C, 30 C]");
        if (amount.number < ends[0] || amount.number > ends[1]) {
            trust_.outside.push_back({prefix + key, fmt::format("{}{} is {}; the measurements cover {} to {}", prefix,
                                                                printable(key), printable(amount.text()),
                                                                range->children[0].text, range->children[1].text)});
        }
        return true;
    }

    /// Notes the assumed numbers, and those laid over the calibrated files. False if nothing is fitted.
    bool survey(const Node& tree) {
        std::set<std::string> sourced_files;
        bool is_fitted = false;
        for_each_parameter(tree, [&](const std::string& key, const Node& node, const Amount& /*amount*/) {
            const Origin origin = node.provenance.origin;
            is_fitted = is_fitted || origin == Origin::fitted;
            if (origin == Origin::fitted || origin == Origin::published) sourced_files.insert(node.place.name);
            if (origin == Origin::assumed && bears_on_the_run(key)) trust_.assumed.push_back(key);
        });
        if (!is_fitted) return false;
        const std::string prefix = tree.key + ".";
        for_each_parameter(tree, [&](const std::string& key, const Node& node, const Amount& amount) {
            if (check_range(key.substr(prefix.size()), prefix, amount)) return;
            const bool is_laid_over =
                node.provenance.origin == Origin::unstated && sourced_files.count(node.place.name) == 0;
            if (!is_laid_over || key == "workload.iterations") return;
            trust_.outside.push_back({key, fmt::format("{} was set to {}, with no measurement behind it",
                                                       printable(key), printable(node.text))});
        });
        return true;
    }

    const Node& document_;
    const Scenario& scenario_;
    const Result& result_;
    const Node* ranges_;
    Trust trust_;
};

}  // namespace

Trust assess_trust(const Node& document, const Scenario& scenario, const Result& result) {
    return Assessment{document, scenario, result}.conclude();
}

}  // namespace soctwin
