#include <fmt/core.h>

#include <algorithm>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "common/text/strings.hpp"
#include "platform-models/governors/frequency_policy.hpp"
#include "sim/engine/simulate.hpp"

namespace soctwin::optic {
namespace {

Seconds governed_time(const KernelTwin& twin, const std::string& governor, double cpu_share) {
    Scenario scenario = twin.scenario(twin.kernel().co_runs[top_clock].cpu_clock, cpu_share);
    const Platform& platform = scenario.platform;
    const ClockId clock = platform.devices[device_named(platform, "big")].clock;
    const yaml::Node defaults = yaml::Node::map();
    scenario.conditions.governors[clock] = [&] {
        return make_frequency_policy(governor, platform.clocks[clock], yaml::Value{defaults});
    };
    const Result result = simulate(scenario);
    if (!result.is_finished()) throw RunError{twin.kernel().name + ": " + result.limit};
    return Seconds{result.time_s};
}

/// For each kernel, the share of the time that OPTiC's setting saves over one way of running under a governor.
struct Gains {
    std::vector<double> published;
    std::vector<double> differences;
    std::vector<std::string> texts;

    void add(const std::string& kernel, double simulated, double measured) {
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

std::vector<Figure> governor_figures(const Subject& subject) {
    const Study study = load_study();
    const Platform board = subject.platform(boards::xu3_fanless);
    std::map<std::string, Gains> over_alone;
    std::map<std::string, Gains> over_together;
    for (const Kernel& kernel : study.kernels) {
        if (!kernel.governed) continue;
        const KernelTwin twin{kernel, board};
        const Seconds chosen = twin.time(kernel.co_runs[optics_choice]);
        const Seconds published_chosen = kernel.governed->optics_choice;
        for (const auto& [governor, published] : kernel.governed->by_governor) {
            const Seconds alone =
                std::min(governed_time(twin, governor, cpu_only), governed_time(twin, governor, gpu_only));
            const Seconds together = governed_time(twin, governor, kernel.share_by_speed());
            over_alone[governor].add(kernel.name, 1 - chosen / alone, 1 - published_chosen / published.alone);
            over_together[governor].add(kernel.name, 1 - chosen / together, 1 - published_chosen / published.together);
        }
    }
    std::vector<Figure> figures;
    for (const char* governor : governors) {
        figures.push_back(over_alone[governor].figure());
        figures.push_back(over_together[governor].figure());
    }
    return figures;
}

}  // namespace

CheckGroup governor_checks() {
    CheckGroup group;
    group.compute = governor_figures;
    const auto add = [&](const std::string& governor, const std::string& way, const std::string& rival) {
        Check& check = group.checks.emplace_back();
        check.name = fmt::format("governors/{}-{}", governor, way);
        check.protocol = fmt::format(
            "Predicted by the shipped files, which saw these six kernels but not Table VI. Mean distance from that "
            "table's gain of OPTiC's setting over {}, under {}",
            rival, governor);
        check.baseline_protocol = "no gain";
    };
    for (const char* governor : governors) {
        add(governor, "alone", "the better device alone");
        add(governor, "together", "both devices at the share that balances them alone");
    }
    return group;
}

}  // namespace soctwin::optic
