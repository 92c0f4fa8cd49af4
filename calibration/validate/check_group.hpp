#pragma once

#include <filesystem>
#include <functional>

#include "calibration/validate/check.hpp"
#include "common/yaml/node.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// What the checks are run on.
struct Subject {
    /// The folder of measured data sets, if there is one.
    std::optional<std::filesystem::path> data;
    /// "platform.KEY=VALUE", applied to every platform.
    std::vector<std::string> settings;
    bool is_rehearsal = false;

    yaml::Node document(const std::string& platform) const;
    Platform platform(const std::string& name) const;
};

/// Checks that share one computation.
struct CheckGroup {
    std::vector<Check> checks;
    /// The data sets that it needs.
    std::vector<std::string> data_sets;
    /// One figure per check.
    std::function<std::vector<Figure>(const Subject&)> compute;
};

/// Whether its name starts with one of `only`, or that is empty.
bool is_selected(const Check& check, const std::vector<std::string>& only);

/// The selected checks, computed but not yet judged.
/// `starting` is told the first name of each group.
std::vector<Check> run_checks(const std::vector<CheckGroup>& groups, const Subject& subject,
                              const std::vector<std::string>& only,
                              const std::function<void(const std::string&)>& starting);

/// Of relative errors, whatever their sign.
double mean_size(const std::vector<double>& errors);
double largest_size(const std::vector<double>& errors);

}  // namespace soctwin
