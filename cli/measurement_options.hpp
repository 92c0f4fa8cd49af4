#pragma once

#include <nlohmann/json.hpp>

#include "calibration/compare/measurements.hpp"
#include "cli/log_options.hpp"

namespace soctwin::cli {

inline Option rehearsal_option() {
    return {"--rehearsal", Option::Kind::flag, "",
            "Accept captures from a stand-in board, and mark the results as no measurement"};
}

inline Admission admission(const Arguments& arguments, Need need) {
    return {need, arguments.has("--rehearsal"), log_options(arguments), [](const std::string& text) { warn(text); }};
}

/// The key `caveats` of a result: each one's name, with its sentence.
inline Json caveats_json(const Quality& quality) {
    Json json = Json::object();
    for (const auto& [caveat, text] : quality.caveats) json[std::string{name_of(caveat)}] = text;
    return json;
}

/// Lines to head a result with; none for a whole measurement.
inline std::string caveats_text(const Quality& quality) {
    std::string lines;
    for (const auto& [caveat, text] : quality.caveats) lines += "[" + std::string{name_of(caveat)} + "] " + text + "\n";
    return lines.empty() ? lines : lines + "\n";
}

}  // namespace soctwin::cli
