#pragma once

#include <map>

#include "sim/scenario/idle_settings.hpp"
#include "sim/sweep/design.hpp"
#include "sim/uncertainty/uncertainty.hpp"

namespace soctwin {

/// What the caller adds to a scenario's `sweep:` block, or replaces in it.
struct SweepOptions {
    /// The axes, each as "KEY=A:B:STEP", "KEY=A:B", "KEY=A,B" or "KEY=all".
    std::vector<std::string> vary;
    /// The size of a Latin hypercube to take in place of the grid.
    std::optional<std::size_t> samples = {};
    std::optional<std::uint64_t> seed = {};
    /// Each value of these axes gets a Pareto front of its own.
    std::vector<std::string> per = {};
    /// Draws of the fitted parameters at each point.
    std::size_t uncertainty = 0;
};

/// A scenario and the points to visit around it.
class SweepPlan {
public:
    /// `document` is from `load_scenario_document`, and `overrides` are those that it was loaded with.
    /// Throws an InputError if the axes are wrong, if no point looks valid, or if a setting takes effect at none.
    SweepPlan(yaml::Node document, const Overrides& overrides, const SweepOptions& options);

    const Design& design() const { return *design_; }
    const yaml::Node& base() const { return base_; }
    /// The indices of the axes whose values each get a front.
    const std::vector<std::size_t>& per() const { return per_; }
    std::uint64_t seed() const { return seed_; }
    std::size_t uncertainty() const { return uncertainty_; }
    /// Differs between two plans if any of their points could.
    std::uint64_t fingerprint() const;

    /// The changes that make the base into a point, in the order in which they apply.
    std::vector<Override> overrides_at(const std::vector<Level>& levels) const;
    yaml::Node with_overrides(yaml::Node point, const std::vector<Override>& overrides) const;
    yaml::Node document(const std::vector<Level>& levels) const;
    /// What is typed or varied and has no effect at that point. Throws an InputError if the point is invalid.
    const std::vector<IdleSetting>& idle_settings(const std::vector<Level>& levels) const;

private:
    std::vector<Axis> gather_axes(SweepOptions& options, const Scenario& scenario);
    void load_named_files(const Overrides& overrides);
    void choose_per(const std::vector<std::string>& keys);
    void complete_split(std::vector<Override>& overrides) const;
    void probe_points(const Overrides& typed) const;

    yaml::Node base_;
    /// The devices that may take what varied shares leave, the likeliest first.
    std::vector<std::string> remainder_devices_;
    /// The one of them that takes the rest without being named.
    std::string taker_;
    std::optional<Design> design_;
    std::vector<std::size_t> per_;
    std::uint64_t seed_ = default_seed;
    std::size_t uncertainty_ = 0;
    /// The content of each platform and workload that an axis names.
    std::map<std::string, Override> files_;
    mutable std::map<std::vector<std::string>, std::vector<IdleSetting>> idle_by_choices_;
};

}  // namespace soctwin
