#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "calibration/logs/log.hpp"
#include "common/console/program.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::cli {

inline Option format_option() {
    return {"--format", Option::Kind::value, "NAME|FILE", "The text log's format, where its header does not show it"};
}

inline LogOptions log_options(const Arguments& arguments) { return {arguments.value("--format")}; }

inline void show_warnings(const LogNotes& notes) {
    for (const std::string& warning : notes.warnings) warn(warning);
}

}  // namespace soctwin::cli
