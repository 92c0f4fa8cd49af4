#pragma once

#include <filesystem>
#include <functional>

#include "calibration/compare/mean_size.hpp"
#include "calibration/validate/check.hpp"
#include "calibration/validate/data_set.hpp"
#include "common/overrides.hpp"
#include "platform-models/description/platform.hpp"

namespace soctwin {

/// What the checks are run on.
struct Subject {
    /// The folder of measured data sets, if there is one.
    std::optional<std::filesystem::path> data;
    /// Applied to every platform. Their keys start with "platform.".
    Overrides overrides;
    /// Whether captures from a stand-in board are accepted.
    bool is_rehearsal = false;

    /// A platform by its bundled name or path, with the overrides applied.
    yaml::Node document(const std::string& platform) const;
    Platform platform(const std::string& name) const;
};

/// Checks that share one computation.
struct CheckGroup {
    std::vector<Check> checks;
    /// Without these, the checks are skipped.
    std::vector<DataSet> data_sets;
    /// Returns one figure for each check, in their order.
    std::function<std::vector<Figure>(const Subject&)> compute;
};

/// Whether its name starts with one of `only`, or that is empty.
bool is_selected(const Check& check, const std::vector<std::string>& only);

/// The selected checks, computed but not yet judged.
/// `starting` is told the first name of each group.
std::vector<Check> run_checks(const std::vector<CheckGroup>& groups, const Subject& subject,
                              const std::vector<std::string>& only,
                              const std::function<void(const std::string&)>& starting);

/// The largest of the absolute values.
double largest_size(const std::vector<double>& errors);

}  // namespace soctwin
