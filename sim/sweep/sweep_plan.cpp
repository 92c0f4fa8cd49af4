#include "sim/sweep/sweep_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/apply_override.hpp"
#include "common/hash.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "sim/scenario/common_start.hpp"
#include "sim/sweep/sweep_row.hpp"
#include "sim/uncertainty/random.hpp"

namespace soctwin {
namespace {

using yaml::Node;

constexpr std::size_t most_axes = 64;
/// The points that are checked before a sweep starts. All are in a small sweep, and a sample in a large one.
constexpr std::size_t validity_probes = 300;
/// A smaller remainder comes from rounding the other shares.
constexpr double share_rounding = 1e-12;

std::string file_id(const Override& change) { return change.key + "=" + value_text(change.value); }

std::vector<Override> overrides_of(const std::vector<Level>& levels) {
    std::vector<Override> all;
    for (const Level& level : levels) all.insert(all.end(), level.overrides.begin(), level.overrides.end());
    return all;
}

/// The GPU that takes what a split's shares leave; empty if there is none.
std::string taker_of(const Platform& platform) {
    const SplitDevices devices = split_devices(platform);
    const auto taker = devices.taker();
    return taker ? devices.names[*taker] : "";
}

/// The devices that have a share, and then those that the scenario lists. In each group the GPU comes first.
std::vector<std::string> remainder_devices(const Scenario& scenario) {
    const Platform& platform = scenario.platform;
    std::vector<DeviceId> devices;
    for (const DeviceId device : scenario.split.shares.ids()) {
        if (scenario.split.shares[device] > 0) devices.push_back(device);
    }
    const auto in_use = static_cast<std::ptrdiff_t>(devices.size());
    devices.insert(devices.end(), scenario.devices.begin(), scenario.devices.end());
    const auto takes_the_rest = [&](DeviceId device) { return platform.devices[device].name == taker_of(platform); };
    std::stable_partition(devices.begin(), devices.begin() + in_use, takes_the_rest);
    std::stable_partition(devices.begin() + in_use, devices.end(), takes_the_rest);
    std::vector<std::string> names;
    names.reserve(devices.size());
    for (const DeviceId device : devices) names.push_back(platform.devices[device].name);
    return names;
}

void refuse_repeats(const std::vector<Axis>& axes) {
    for (const Axis& axis : axes) {
        const auto is_same = [&](const Axis& other) { return other.key == axis.key; };
        if (std::any_of(axes.data(), &axis, is_same)) {
            throw InputError{axis.place, fmt::format("{} is varied twice; keep one", quote(axis.key))};
        }
        if (is_result_column(axis.key)) {
            throw InputError{axis.place, fmt::format("{} names a result; vary a scenario key", quote(axis.key))};
        }
    }
}

/// Adds the caller's overrides that a point's own replace.
void add_replaced(const Overrides& typed, const std::vector<Level>& levels, std::vector<IdleSetting>& idle) {
    for (const Override& varied : overrides_of(levels)) {
        // Without a scenario, the platform and the workload have to be named beside an axis of them.
        if (names_a_file(varied.key) && varied.origin().is_typed()) continue;
        for (const Override& change : typed) {
            const bool is_method = change.key == "split" && change.value.kind == Node::Kind::scalar;
            if (!replaces(varied.key, change.key) && !(is_method && is_at_or_below(varied.key, "split"))) continue;
            idle.push_back({change.key, change.origin(),
                            fmt::format("the sweep varies it ({}); drop this, or name the values with --vary",
                                        varied.origin().text())});
        }
    }
}

}  // namespace

SweepPlan::SweepPlan(Node document, const Overrides& overrides, const SweepOptions& options)
    : base_{std::move(document)}, uncertainty_{options.uncertainty} {
    const Scenario scenario = read_scenario(yaml::Value{base_});
    remainder_devices_ = remainder_devices(scenario);
    taker_ = taker_of(scenario.platform);
    SweepOptions whole = options;
    std::vector<Axis> axes = gather_axes(whole, scenario);
    seed_ = whole.seed.value_or(seed_);
    if (options.seed && !whole.samples && uncertainty_ == 0) {
        throw InputError{
            "--seed would change nothing: a grid draws nothing; add --samples or --uncertainty, or drop it"};
    }
    design_ = whole.samples ? Design{std::move(axes), *whole.samples, seed_} : Design{std::move(axes)};
    if (design_->size() * uncertainty_ > most_sweep_points) {
        throw InputError{fmt::format("{} points with {} draws each pass the limit of {} runs; lower either",
                                     design_->size(), uncertainty_, most_sweep_points)};
    }
    choose_per(whole.per);
    load_named_files(overrides);
    probe_points(overrides);
}

std::vector<Axis> SweepPlan::gather_axes(SweepOptions& options, const Scenario& scenario) {
    std::vector<Axis> axes;
    for (const yaml::Value& entry : yaml::Fields{yaml::Value{base_}}.entries("sweep")) {
        if (entry.key() == "samples") {
            options.samples = options.samples.value_or(entry.whole(1, most_sweep_points));
        } else if (entry.key() == "seed") {
            options.seed = options.seed.value_or(entry.whole(0, UINT32_MAX));
        } else if (entry.key() != "per") {
            for (Axis& axis : read_axes(entry, scenario)) axes.push_back(std::move(axis));
        } else if (options.per.empty()) {
            for (const yaml::Value& key : entry.one_or_more()) options.per.push_back(key.text());
        }
    }
    base_.erase("sweep");
    for (const std::string& argument : options.vary) {
        Axis typed = parse_axis(argument, scenario);
        const auto is_replaced = [&](const Axis& axis) { return axis.key == typed.key && axis.place.is_in_file(); };
        const auto replaced = std::find_if(axes.begin(), axes.end(), is_replaced);
        (replaced != axes.end() ? *replaced : axes.emplace_back()) = std::move(typed);
    }
    if (axes.empty()) {
        throw InputError{"there is nothing to vary; add an axis, like --vary frequency.big=all, or a 'sweep:' block"};
    }
    if (axes.size() > most_axes) {
        throw InputError{fmt::format("there are {} axes; the limit is {}", axes.size(), most_axes)};
    }
    refuse_repeats(axes);
    return axes;
}

void SweepPlan::choose_per(const std::vector<std::string>& keys) {
    std::vector<std::string> valid;
    const std::vector<Axis>& axes = design_->axes();
    for (const Axis& axis : axes) valid.push_back(axis.key);
    for (const std::string& key : keys) {
        const auto is_named = [&](const Axis& each) { return each.key == key || each.short_key() == key; };
        const auto axis = static_cast<std::size_t>(std::find_if(axes.begin(), axes.end(), is_named) - axes.begin());
        if (axis == valid.size()) {
            throw InputError{fmt::format("per: {} is not an axis; {}", quote(key), suggest(key, valid))};
        }
        if (axes[axis].is_continuous()) {
            throw InputError{fmt::format("per: {} never takes a value twice; give its range a step", quote(key))};
        }
        if (std::count(per_.begin(), per_.end(), axis) == 0) per_.push_back(axis);
    }
}

void SweepPlan::load_named_files(const Overrides& overrides) {
    for (const Axis& axis : design_->axes()) {
        for (const Override& file : overrides_of(axis.listed)) {
            if (!names_a_file(file.key)) continue;
            Node scenario = base_;
            scenario.put(file.key, file.value);
            Overrides inside;
            for (const Override& change : overrides) {
                if (starts_with(change.key, file.key + ".")) inside.add(change);
            }
            files_[file_id(file)] = {file.key, *resolve_scenario_document(std::move(scenario), inside).find(file.key)};
        }
    }
}

/// One device takes what the varied shares leave, and the other shares stay as they are.
void SweepPlan::complete_split(std::vector<Override>& overrides) const {
    const auto is_share = [](const Override& change) { return starts_with(change.key, "split."); };
    const auto varies = [&](const std::string& key) {
        return std::any_of(overrides.begin(), overrides.end(), [&](const Override& each) { return each.key == key; });
    };
    const Node* written = base_.find("split");
    const bool has_shares = written != nullptr && written->kind == Node::Kind::map;
    const auto first_share = std::find_if(overrides.begin(), overrides.end(), is_share);
    if (first_share == overrides.end()) {
        if (has_shares && varies("devices") && !varies("split"))
            overrides.push_back({"split", Node::scalar("balanced")});
        return;
    }
    Node shares = has_shares ? *written : Node::map();
    shares.place = first_share->origin();
    for (const Override& change : overrides) {
        if (is_share(change)) shares.put(change.key.substr(change.key.find('.') + 1), change.value);
    }
    const auto receiver = std::find_if(remainder_devices_.begin(), remainder_devices_.end(),
                                       [&](const std::string& name) { return !varies("split." + name); });
    if (receiver != remainder_devices_.end()) {
        shares.erase(*receiver);
        double rest = 1;
        for (const yaml::Value& share : yaml::Value{shares}.entries()) rest -= share.fraction();
        if (rest > share_rounding && *receiver != taker_) shares.put(*receiver, Node::scalar(Amount{rest, ""}.text()));
    }
    overrides.erase(std::remove_if(overrides.begin(), overrides.end(), is_share), overrides.end());
    // A whole split replaces the kernels' own shares, but a share does not.
    std::vector<Override> first{{"split", std::move(shares)}};
    for (const char* key : {"mapping", "kernel_split"}) {
        if (const Node* own = base_.find(key)) first.push_back({key, *own});
    }
    overrides.insert(overrides.begin(), first.begin(), first.end());
}

std::vector<Override> SweepPlan::overrides_at(const std::vector<Level>& levels) const {
    std::vector<Override> all = overrides_of(levels);
    // Files come first, then parts, and then the keys that change them.
    const auto after_files =
        std::stable_partition(all.begin(), all.end(), [](const Override& change) { return names_a_file(change.key); });
    std::stable_partition(after_files, all.end(), chooses_a_part);
    complete_split(all);
    const auto sets_governor = [](const Override& change) { return is_at_or_below(change.key, "governor"); };
    if (std::any_of(all.begin(), all.end(), sets_governor)) {
        for (Override& change : common_start(base_, with_overrides(base_, all))) all.push_back(std::move(change));
    }
    return all;
}

Node SweepPlan::document(const std::vector<Level>& levels) const { return with_overrides(base_, overrides_at(levels)); }

Node SweepPlan::with_overrides(Node point, const std::vector<Override>& overrides) const {
    for (const Override& change : overrides) {
        apply_override(point, names_a_file(change.key) ? files_.at(file_id(change)) : change);
    }
    return point;
}

const std::vector<IdleSetting>& SweepPlan::idle_settings(const std::vector<Level>& levels) const {
    std::vector<std::string> choices;
    // No number rules a setting out, so the points of a long sweep share a few answers.
    for (const Level& level : levels) choices.push_back(level.number ? "" : level.label);
    if (const auto known = idle_by_choices_.find(choices); known != idle_by_choices_.end()) return known->second;
    const Node tree = document(levels);
    return idle_by_choices_[choices] = find_idle_settings(tree, read_scenario(yaml::Value{tree}), overrides_of(levels));
}

/// A misspelt key would otherwise fill the file with failures, and an idle one with equal rows.
void SweepPlan::probe_points(const Overrides& typed) const {
    std::string first_problem;
    AlwaysIdle idle;
    bool is_any_valid = false;
    Random random{0, "probes"};
    for (std::size_t probe = 0; probe < std::min(validity_probes, design_->size()) && !idle.is_none(); ++probe) {
        const std::size_t point = design_->size() <= validity_probes ? probe : random.below(design_->size());
        const std::vector<Level> levels = design_->levels(point);
        try {
            std::vector<IdleSetting> here = idle_settings(levels);
            add_replaced(typed, levels, here);
            idle.observe(here);
            is_any_valid = true;
        } catch (const InputError& error) {
            if (first_problem.empty()) first_problem = error.what();
        }
    }
    const std::vector<Axis>& axes = design_->axes();
    if (std::any_of(axes.begin(), axes.end(), std::mem_fn(&Axis::is_continuous)) &&
        first_problem.find("whole number") != std::string::npos)
        first_problem += "; give its range a step, like 2:16:1";
    if (!is_any_valid) throw InputError{first_problem};
    idle.refuse();
}

std::uint64_t SweepPlan::fingerprint() const {
    std::string text =
        fmt::format("{} {} {} {} {}", design_->is_grid(), design_->size(), seed_, uncertainty_, yaml::emit(base_));
    for (const auto& file : files_) text += yaml::emit(file.second.value);
    for (const Axis& axis : design_->axes()) {
        text += "\n" + axis.key + " " + axis.unit;
        if (axis.steps) text += fmt::format(" {} {} {}", axis.steps->first, axis.steps->last, axis.steps->step);
        for (const Level& level : axis.listed) {
            text += "\n " + level.label;
            for (const Override& change : level.overrides)
                text += " " + change.key + "=" + yaml::emit_line(change.value);
        }
    }
    return stable_hash(text);
}

}  // namespace soctwin
