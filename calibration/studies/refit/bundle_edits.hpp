#pragma once

#include <string>
#include <vector>

#include "calibration/compare/fit_record.hpp"
#include "calibration/fit/fitted_value.hpp"
#include "calibration/studies/fitting/fitted_key.hpp"
#include "common/files/bundle.hpp"

// Edits of the bundled files that keep their comments and layout.
namespace soctwin {

/// Replaces the value at each dotted key.
void rewrite_values(const BundleFolder& folder, const std::string& name,
                    const std::vector<std::pair<std::string, yaml::Node>>& values);

/// Marks each value as fitted to `source`.
void rewrite_platform(const std::string& name, const std::vector<FittedKey>& keys, const std::string& source);

/// Keys below `devices` and `thermal` go to the file `soc`, and the others to `board`. A value that the logs leave open
/// is written as assumed, at its prior.
void rewrite_soc_and_board(const std::string& soc, const std::string& board, const FittedValues& values,
                           const std::string& source);

/// Replaces a platform's `calibration.data`, which lists the logs that it was fitted to. That must be the file's last
/// key, since the list is too long for the one line that other values are rewritten on.
void rewrite_fitted_logs(const std::string& name, const std::vector<LogRecord>& records);

}  // namespace soctwin
