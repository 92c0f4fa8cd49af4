#include "cli/commands/commands.hpp"
#include "cli/start/quick_start.hpp"
#include "common/console/program.hpp"

// `soctwin simulate` as a program of its own, which starts without loading the fitting libraries.
int main(int argc, char** argv) {
    soctwin::cli::start_quickly();
    return soctwin::cli::run_program(soctwin::cli::simulate_command(), argc, argv);
}
