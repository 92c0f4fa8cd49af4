#include "cli/commands/commands.hpp"
#include "cli/start/quick_start.hpp"
#include "common/console/program.hpp"

int main(int argc, char** argv) {
    using namespace soctwin::cli;
    start_quickly();
    const soctwin::Command program{"soctwin",
                                   "Time, energy and temperature of OpenCL kernels split across a mobile SoC",
                                   "soctwin simulate exynos5422 --freq big=2GHz",
                                   {},
                                   nullptr,
                                   {
                                       simulate_command(),
                                       sweep_command(),
                                       profile_command(),
                                       optimize_command(),
                                       classify_command(),
                                       list_command(),
                                       platform_command(),
                                       governors_command(),
                                       thermal_command(),
                                       import_command(),
                                       compare_command(),
                                       export_command(),
                                       report_command(),
                                       calibrate_command(),
                                       validate_command(),
                                       capture_command(),
                                   }};
    return run_program(program, argc, argv);
}
