#pragma once

#include "calibration/validate/check_group.hpp"

namespace soctwin {

/// A suite's check of a workload against a table of runs.
struct TableCheck {
    std::filesystem::path table;
    std::string platform;
    std::string workload;
    std::optional<Celsius> ambient;
    std::optional<std::string> only_workload = {};
    /// The keys of its limits.
    std::vector<std::string> keys = {};
};

/// For each key, the mean error over the rows that no fit has seen. Throws a RunError if there is none.
std::vector<Figure> table_figures(const TableCheck& check, const Subject& subject);

}  // namespace soctwin
