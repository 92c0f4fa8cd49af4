#include "calibration/published/optic_tables.hpp"

namespace soctwin::optic {
namespace {

CoRun at(double clock_mhz, double cpu_percent, double time_s) {
    return {megahertz(clock_mhz), cpu_percent / 100, Seconds{time_s}};
}

Kernel alone(const char* name, double cpu_s, double gpu_s) { return {name, Seconds{cpu_s}, Seconds{gpu_s}, {}}; }

Kernel together(const char* name, double cpu_s, double gpu_s, CoRun best, CoRun chosen, double top_clock_s) {
    Kernel kernel = alone(name, cpu_s, gpu_s);
    kernel.co_runs = {best, chosen, at(2000, 100 * gpu_s / (cpu_s + gpu_s), top_clock_s)};
    return kernel;
}

}  // namespace

std::vector<Kernel> kernels() {
    return {
        together("2dconv", 100.92, 7.98, at(1600, 6.15, 7.54), at(1500, 6.82, 7.95), 10.61),
        together("2mm", 22.41, 14.68, at(1700, 39.06, 9.16), at(1700, 37.60, 9.52), 11.76),
        alone("3mm", 30.72, 11.05),
        together("atax", 41.57, 12.48, at(1800, 15.23, 11.69), at(1900, 16.05, 12.27), 15.32),
        alone("bicg", 32.87, 9.95),
        together("corr", 53.18, 129.01, at(1700, 66.92, 40.58), at(1700, 66.21, 41.93), 50.64),
        alone("covar", 47.63, 99.57),
        together("gemm", 86.19, 9.97, at(1900, 10.35, 9.00), at(1600, 10.38, 9.13), 9.75),
        together("gesummv", 21.53, 73.84, at(1700, 78.10, 19.88), at(1700, 72.97, 21.32), 21.95),
        together("mvt", 29.29, 11.26, at(1700, 25.10, 8.91), at(2000, 26.72, 9.42), 9.60),
        alone("syr2k", 29.75, 58.63),
        // The paper's text has 58.61 s for the GPU; this is its table's figure.
        together("syrk", 31.63, 56.81, at(1500, 63.67, 21.43), at(1500, 63.12, 21.98), 28.80),
    };
}

}  // namespace soctwin::optic
