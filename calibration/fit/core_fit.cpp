#include "calibration/fit/core_fit.hpp"

#include <map>

#include "calibration/compare/attributes.hpp"
#include "calibration/fit/benchmark_figures.hpp"
#include "common/quantile.hpp"

namespace soctwin {
namespace {

/// The arithmetic experiment works on vectors of four floats.
constexpr double vector_width = 4;
/// A benchmark repeats to about this share, so no error is stated as smaller.
constexpr double least_relative_error = 0.02;

/// Several measurements of one figure.
struct CoreEstimate {
    double value;
    double relative_error;

    explicit CoreEstimate(const std::vector<double>& all)
        : value{quantile(all, 0.5)},
          relative_error{std::max((quantile(all, 1) - quantile(all, 0)) / 2 / value, least_relative_error)} {}
};

class DeviceFit {
public:
    DeviceFit(Device& device, const FitScope& scope, FittedValues& values)
        : device_{device}, scope_{scope}, values_{values} {}

    /// `rate` is a core's flops a cycle. A limit that the measurement passes is raised to it.
    void fit_arithmetic(CoreEstimate rate) {
        // An accelerator has no such core.
        if (device_.kind() != DeviceKind::cpu && device_.kind() != DeviceKind::gpu) return;
        if (auto* cpu = std::get_if<Cpu>(&device_.model)) {
            fit_vector_rate(cpu->core, rate.value, rate.relative_error);
            raise(cpu->core.instructions_per_cycle, "core.instructions_per_cycle", rate.value / vector_width,
                  rate.relative_error);
        } else if (auto* pipes = std::get_if<TripipeCore>(&std::get<Gpu>(device_.model).core)) {
            fit_vector_rate(*pipes, rate.value / pipes->arithmetic_pipes, rate.relative_error);
        } else {
            auto& core = std::get<SimtCore>(std::get<Gpu>(device_.model).core);
            set(core.flops_per_lane, "core.flops_per_lane", rate.value / core.lanes, rate.relative_error);
        }
    }

    /// A dependent load waits out the whole miss, but a kernel overlaps as many as it does on the way to the DRAM.
    void fit_first_cache(CoreEstimate hit_cycles, CoreEstimate miss_cycles) {
        MemoryPath& path = device_.processor().memory;
        const double lost = miss_cycles.value - hit_cycles.value;
        if (lost > 0)
            set(path.l1_miss_cycles, "memory.l1_miss_cycles", lost / path.miss_overlap,
                miss_cycles.relative_error * miss_cycles.value / lost);
    }

private:
    template <typename Core>
    void fit_vector_rate(Core& core, double rate, double relative_error) {
        set(core.vector_flops_per_cycle, "core.vector_flops_per_cycle", rate, relative_error);
        raise(core.scalar_flops_per_cycle, "core.scalar_flops_per_cycle", rate / vector_width, relative_error);
    }

    void set(double& target, const char* name, double value, double relative_error) {
        const std::string key = "devices." + device_.name + "." + name;
        if (!scope_.includes(key)) return;
        target = value;
        values_.push_back(determined(key, Dimension::number, value, relative_error * value));
    }

    void raise(double& target, const char* name, double least, double relative_error) {
        if (least > target * (1 + relative_error)) set(target, name, least, relative_error);
    }

    Device& device_;
    const FitScope& scope_;
    FittedValues& values_;
};

}  // namespace

FittedValues fit_cores(Platform& platform, const std::vector<BoardLog>& logs, const FitScope& scope) {
    struct Figures {
        std::vector<double> flops_per_cycle;
        std::vector<double> hit_cycles;
        std::vector<double> miss_cycles;
    };
    std::map<DeviceId, Figures> by_device;
    for (const BoardLog& log : logs) {
        if (text_attribute(log.trace, "experiment") == "arithmetic") {
            for (const DeviceFigure& figure : figures_of(platform, log, "flops_per_s"))
                by_device[figure.device].flops_per_cycle.push_back(figure.measured / figure.busy_cores /
                                                                   figure.clock.value());
        }
        for (const DeviceFigure& figure : figures_of(platform, log, "latency_s")) {
            const Device& device = platform.devices[figure.device];
            if (device.kind() != DeviceKind::cpu) continue;
            const MemoryPath& path = device.processor().memory;
            const Bytes working_set = working_set_of(log);
            const double cycles = figure.measured * figure.clock.value();
            if (working_set <= path.l1.size / 2) by_device[figure.device].hit_cycles.push_back(cycles);
            if (working_set >= 2 * path.l1.size && working_set <= std::min(8 * path.l1.size, path.l2.size / 2))
                by_device[figure.device].miss_cycles.push_back(cycles);
        }
    }
    FittedValues values;
    for (const auto& [id, figures] : by_device) {
        DeviceFit fit{platform.devices[id], scope, values};
        if (!figures.flops_per_cycle.empty()) fit.fit_arithmetic(CoreEstimate{figures.flops_per_cycle});
        if (!figures.hit_cycles.empty() && !figures.miss_cycles.empty())
            fit.fit_first_cache(CoreEstimate{figures.hit_cycles}, CoreEstimate{figures.miss_cycles});
    }
    return values;
}

}  // namespace soctwin
