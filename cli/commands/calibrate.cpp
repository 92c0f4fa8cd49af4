#include "cli/commands/commands.hpp"

namespace soctwin::cli {

Command calibrate_command() {
    return {"calibrate",
            "Fit the twin to measurements",
            "soctwin calibrate auto -o this-machine",
            {},
            nullptr,
            {
                calibrate_auto_command(),
                calibrate_board_command(),
                calibrate_workload_command(),
                calibrate_frames_command(),
                calibrate_counters_command(),
                calibrate_threads_command(),
                calibrate_shipped_command(),
            }};
}

}  // namespace soctwin::cli
