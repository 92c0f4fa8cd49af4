#include <fmt/core.h>

#include <algorithm>

#include "calibration/validate/optic_twin.hpp"
#include "calibration/validate/policy_checks.hpp"
#include "common/text/strings.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin {
namespace {

constexpr std::array<const char*, 2> governors{"interactive", "miser-style"};

/// A row of OPTiC's Table VI, which was measured under another kernel than its Table IV.
struct GovernedTimes {
    const char* kernel;
    /// At OPTiC's choice of share and clock, under the performance governor.
    double optic_s;
    /// By governor: the better device alone, then both at the top clock.
    std::array<double, 4> governed_s;
};

constexpr std::array<GovernedTimes, 6> table_vi{{{"2mm", 11.09, {17.78, 12.44, 17.65, 11.51}},
                                                 {"atax", 12.09, {12.33, 12.85, 11.85, 12.97}},
                                                 {"gemm", 11.39, {12.69, 11.35, 12.55, 11.53}},
                                                 {"gesummv", 22.23, {20.86, 24.99, 22.61, 22.95}},
                                                 {"mvt", 9.58, {11.48, 10.86, 11.42, 10.18}},
                                                 {"syrk", 23.90, {31.95, 27.23, 32.67, 25.00}}}};

Seconds governed_time(const optic::KernelTwin& twin, const std::string& governor, double cpu_share) {
    Scenario scenario = twin.scenario(twin.kernel().co_runs[optic::top_clock].cpu_clock, cpu_share);
    const Platform& platform = scenario.platform;
    const std::size_t clock = platform.devices[optic::device_index(platform, "big")].clock;
    const yaml::Node defaults = yaml::Node::map();
    scenario.conditions.governors.resize(platform.clocks.size());
    scenario.conditions.governors[clock] = [&] {
        return make_frequency_policy(governor, platform.clocks[clock], yaml::Value{defaults});
    };
    const Result result = simulate(scenario);
    if (result.status.outcome != Outcome::completed) throw RunError{twin.kernel().name + ": " + result.status.cause};
    return result.time;
}

/// One column of gains.
struct Gains {
    std::vector<double> published;
    std::vector<double> differences;
    std::vector<std::string> texts;

    void add(const char* kernel, double simulated, double measured) {
        published.push_back(measured);
        differences.push_back(simulated - measured);
        texts.push_back(fmt::format("{} {:.1f} ({:.1f})", kernel, 100 * simulated, 100 * measured));
    }

    Figure figure() const {
        double twin = 0;
        double paper = 0;
        for (std::size_t i = 0; i < published.size(); ++i) {
            paper += 100 * published[i] / static_cast<double>(published.size());
            twin += 100 * (published[i] + differences[i]) / static_cast<double>(published.size());
        }
        return {mean_size(differences), mean_size(published),
                fmt::format("gains in %, the paper's in brackets: {}; mean {:.1f} ({:.1f})", join(texts), twin, paper)};
    }
};

std::vector<Figure> compute(const Subject& subject) {
    const Platform board = subject.platform(optic::board_name);
    const std::vector<optic::Kernel> kernels = optic::kernels();
    std::array<Gains, 4> columns;
    for (const GovernedTimes& row : table_vi) {
        const optic::KernelTwin twin{
            *std::find_if(kernels.begin(), kernels.end(), [&](const auto& each) { return each.name == row.kernel; }),
            board};
        const std::vector<optic::CoRun>& runs = twin.kernel().co_runs;
        const Seconds chosen = twin.time(runs[optic::optics_choice]);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::string governor = governors[column / 2];
            const Seconds governed = column % 2 == 0
                                         ? std::min(governed_time(twin, governor, 1), governed_time(twin, governor, 0))
                                         : governed_time(twin, governor, runs[optic::top_clock].cpu_share);
            columns[column].add(row.kernel, 1 - chosen / governed, 1 - row.optic_s / row.governed_s[column]);
        }
    }
    return {columns[0].figure(), columns[1].figure(), columns[2].figure(), columns[3].figure()};
}

}  // namespace

CheckGroup governor_checks() {
    CheckGroup group{{}, {}, compute};
    for (const char* governor : governors) {
        for (const auto& [name, rival] : {std::pair{"alone", "the better device alone"},
                                          {"together", "both devices at the share that balances them alone"}}) {
            group.checks.push_back({fmt::format("governors/{}-{}", governor, name),
                                    fmt::format("Predicted by the shipped files, which saw these six kernels but not "
                                                "Table VI. Mean distance from that "
                                                "table's gain of OPTiC's setting over {}, under {}",
                                                rival, governor),
                                    Check::Unit::fraction,
                                    {},
                                    "no gain"});
        }
    }
    return group;
}

}  // namespace soctwin
