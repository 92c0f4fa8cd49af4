#include "hw-bridge/planner/planner.hpp"

#include <fmt/core.h>

#include "hw-bridge/campaign/campaign_run.hpp"
#include "hw-bridge/planner/experiment_list.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// Before each experiment: setting clocks, filling buffers, compiling and warming up.
constexpr Seconds preparation{1.5};

/// The trial runs take a little longer or shorter each time, so a budget that is advised has this much room.
constexpr double trial_scatter = 1.15;
/// From the most thorough down. Shortening the long experiments by half costs less than dropping any.
constexpr std::array<Effort, 7> efforts{{{1, Worth::extra},
                                         {0.7, Worth::extra},
                                         {0.5, Worth::extra},
                                         {0.5, Worth::useful},
                                         {0.3, Worth::useful},
                                         {0.3, Worth::essential},
                                         {0.1, Worth::essential}}};

Node campaign_of(const Abilities& abilities, const std::vector<SizedProgram>& programs, Effort effort, Seconds budget) {
    ExperimentList list = list_experiments(abilities, programs, effort);
    std::vector<std::string> lines = abilities.gaps;
    if (program_devices(abilities).size() < 2) {
        lines.emplace_back(programs.empty() ? "programs and co-runs: no device runs OpenCL"
                                            : "co-runs: only one of the platform's devices runs OpenCL, so the checks "
                                              "are its runs at another size");
    }
    for (const std::string& dropped : list.dropped) lines.push_back(dropped + ": over the budget");
    if (effort.share < 1)
        lines.push_back(
            fmt::format("{:.0f} % of the long experiments and repeats: over the budget", 100 * (1 - effort.share)));
    Node left_out = Node::list();
    for (const std::string& line : lines) left_out.children.push_back(Node::scalar(line));

    Node campaign = Node::map();
    campaign.put("description", Node::scalar("Planned by 'soctwin-bridge campaign auto'"));
    campaign.put("budget", Node::scalar(to_text(budget)));
    if (!lines.empty()) campaign.put("left_out", left_out);
    if (!abilities.host_cpus.empty()) campaign.put("host_cpus", Node::scalar(cpu_list_text(abilities.host_cpus)));
    campaign.put("order", Node::scalar("rounds"));
    campaign.put("defaults", std::move(list.defaults));
    campaign.put("experiments", std::move(list.experiments));
    return campaign;
}

}  // namespace

Node plan_campaign(Rig& rig, const Node& platform, Seconds budget) {
    const Seconds start = now();
    const Abilities abilities = find_abilities(rig, platform);
    const std::vector<SizedProgram> programs = size_programs(rig, platform, abilities);
    const Seconds spent = now() - start;
    Seconds length;
    for (const Effort effort : efforts) {
        Node campaign = campaign_of(abilities, programs, effort, budget);
        length = spent;
        const std::vector<Experiment> experiments =
            read_experiments({campaign, platform, rig.platform, rig.options}, rig.board);
        for (const Experiment& experiment : experiments) length += preparation + experiment.longest();
        campaign.put("captures", Node::scalar(std::to_string(experiments.size())));
        if (length <= budget) return campaign;
    }
    throw InputError{
        fmt::format("--budget {}: the shortest campaign for this machine takes about {}; allow that or more",
                    to_text(budget), minutes_text(trial_scatter * length))};
}

}  // namespace soctwin::bridge
