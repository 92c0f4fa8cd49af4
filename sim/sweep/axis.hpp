#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/overrides.hpp"
#include "common/yaml/reader.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/uncertainty/amount.hpp"

namespace soctwin {

inline constexpr std::size_t most_sweep_points = 10'000'000;

/// One value of an axis.
struct Level {
    std::string label;
    /// Absent unless every level of the axis is a number, in the axis's unit.
    std::optional<double> number;
    std::vector<Override> overrides;
};

/// Evenly spaced numbers, which are not stored since there may be millions.
struct Steps {
    double first = 0;
    double last = 0;
    /// 0 for every number between the two, which only a sample can cover.
    double step = 0;
};

/// A key of the scenario, or the name of a set of cases, with the values that it takes.
struct Axis {
    std::string key;
    Place place;
    std::string unit = {};
    /// An axis has either listed levels or steps.
    std::vector<Level> listed = {};
    std::optional<Steps> steps = {};

    /// As tables print it.
    std::string short_key() const;
    bool is_continuous() const { return steps && steps->step == 0; }
    bool is_numeric() const { return steps || listed.front().number; }
    /// A continuous axis has neither a size nor numbered levels.
    std::size_t size() const;
    Level level(std::size_t index) const;
    Level level_at(double number) const;
};

/// Reads "KEY=A:B:STEP", "KEY=A:B", "KEY=A,B" or "KEY=all". `base` says what "all" means.
Axis parse_axis(const std::string& argument, const Scenario& base);

/// Reads one entry of a `sweep:` block. Nested maps spell dotted keys, so it may give several axes.
std::vector<Axis> read_axes(const yaml::Value& entry, const Scenario& base);

/// A value as one line, without its provenance.
std::string value_text(const yaml::Node& value);

}  // namespace soctwin
