#pragma once

#include <set>

#include "api/exploration/optimize.hpp"

namespace soctwin::api {

/// What a request leaves a search free to change, and how one of the search's settings is written as overrides.
class SearchProblem {
public:
    /// Throws an InputError if the goal names a figure that no run has, or if an override would be replaced.
    SearchProblem(const OptimizeRequest& request, Listener& listener);

    /// The scenario to search, in which no governor of the file moves a chosen clock.
    const soctwin::Scenario& scenario() const { return scenario_; }
    const SearchSpace& space() const { return space_; }

    LoadedScenario with_setting(const Setting& setting) const;
    Rerun rerun(const Setting& setting) const;

private:
    void choose_devices(const OptimizeRequest& request);
    void pin_typed_clocks();
    bool leaves_powersave(const Setting& setting, ClockId clock) const;
    Overrides overrides_of(const Setting& setting) const;

    /// What the printed commands start from.
    ScenarioSource source_;
    LoadedScenario loaded_;
    soctwin::Scenario scenario_;
    SearchSpace space_;
    /// The clocks whose governor in the file would not hold a chosen frequency.
    std::set<ClockId> governed_clocks_;
    /// The clocks that a typed governor holds at their lowest.
    std::set<ClockId> powersave_clocks_;
};

}  // namespace soctwin::api
