#pragma once

#include "api/calibration/log_access.hpp"
#include "api/caveats_json.hpp"
#include "cli/log_options.hpp"

namespace soctwin::cli {

inline Option rehearsal_option() {
    return {"--rehearsal", Option::Kind::flag, "",
            "Accept captures from a stand-in board, and mark the results as no measurement"};
}

inline api::LogAccess log_access(const Arguments& arguments) {
    return {arguments.value("--format"), arguments.has("--rehearsal")};
}

using api::caveats_json;

/// Lines to head a result with; none for a whole measurement.
inline std::string caveats_text(const Quality& quality) {
    std::string lines;
    for (const auto& [caveat, text] : quality.caveats) lines += "[" + std::string{name_of(caveat)} + "] " + text + "\n";
    return lines.empty() ? lines : lines + "\n";
}

inline Option only_workload_option() {
    return {"--only-workload", Option::Kind::value, "NAME", "For a table of runs: take the rows with this workload"};
}

}  // namespace soctwin::cli
