#include "common/console/program.hpp"
#include "hw-bridge/commands/commands.hpp"

int main(int argc, char** argv) {
    using namespace soctwin::bridge;
    const soctwin::Command program{
        "soctwin-bridge",
        "Runs split OpenCL kernels on a real board, and captures its sensors",
        "soctwin-bridge probe\nsoctwin-bridge run polybench/gemm --split 0=0.3,1=0.7 --verify",
        {},
        nullptr,
        {probe_command(), run_command(), tune_command(), threads_command(), campaign_command(), record_command(),
         split_command(), classify_command(), restore_command(), serve_command()}};
    return soctwin::cli::run_program(program, argc, argv);
}
