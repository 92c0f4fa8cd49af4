#pragma once

#include <optional>

#include "calibration/fit/board_log.hpp"
#include "calibration/fit/fitted_value.hpp"

namespace soctwin {

struct BoardFit {
    /// A whole platform document, with the fitted values and a `calibration` section.
    yaml::Node document;
    FittedValues values;
    /// What the fit started from.
    yaml::Node start;
    /// What was left out. The caller shows them.
    std::vector<std::string> warnings;
};

/// Fits all that the logs show of a board: voltages, power, the thermal network, trips and the memory. Without a
/// platform document to start from, it builds one from the logs' channels. Throws an InputError if they show nothing.
/// `only` is as in FitScope.
BoardFit fit_board(std::vector<BoardLog> logs, const std::optional<yaml::Node>& platform_document,
                   const std::vector<std::string>& only = {});

/// Writes `calibration.undetermined` from the values.
void list_undetermined(BoardFit& fit);

}  // namespace soctwin
