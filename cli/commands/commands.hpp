#pragma once

#include "common/console/command_line.hpp"

namespace soctwin::cli {

Command simulate_command();
Command sweep_command();
Command profile_command();
Command optimize_command();
Command classify_command();
Command list_command();
Command platform_command();
Command platform_import_command();
Command thermal_command();
Command governors_command();
Command import_command();
Command compare_command();
Command capture_command();
Command export_command();
Command report_command();
Command calibrate_command();
Command calibrate_auto_command();
Command calibrate_board_command();
Command calibrate_workload_command();
Command calibrate_counters_command();
Command calibrate_frames_command();
Command calibrate_threads_command();
Command calibrate_shipped_command();
Command validate_command();

}  // namespace soctwin::cli
