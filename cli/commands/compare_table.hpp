#pragma once

#include "api/calibration/compare_table.hpp"

namespace soctwin::cli {

int run_compare_table(const api::CompareTableRequest& request, bool as_json);

}  // namespace soctwin::cli
