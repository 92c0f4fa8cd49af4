#include <fmt/core.h>
#include <sys/prctl.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "common/trace/capture_folders.hpp"
#include "hw-bridge/campaign/campaign_run.hpp"
#include "hw-bridge/commands/auto_campaign.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"

namespace soctwin::bridge {
namespace {

std::vector<std::string> left_out_of(const CampaignFile& file) {
    std::vector<std::string> lines;
    if (const auto listed = yaml::Fields{yaml::Value{file.document}}.optional("left_out")) {
        for (const yaml::Value& line : listed->one_or_more()) lines.push_back(printable(line.text()));
    }
    return lines;
}

void report(const std::vector<std::string>& left_out, const std::vector<Experiment>& experiments,
            const std::vector<ExperimentOutcome>& outcomes, bool as_json) {
    Table table{"lllrl"};
    table.add({"experiment", "role", "load on", "at most", "status"});
    cli::Json list = cli::Json::array();
    Seconds planned;
    for (std::size_t i = 0; i < experiments.size(); ++i) {
        const Experiment& experiment = experiments[i];
        const std::string& status = outcomes[i].status;
        if (status == "planned") planned += experiment.longest();
        table.add({experiment.name, experiment.role, join(experiment.devices, ","), minutes_text(experiment.longest()),
                   status});
        list.push_back({{"name", experiment.name},
                        {"role", experiment.role},
                        {"longest_s", experiment.longest().value()},
                        {"status", status}});
        if (!outcomes[i].problem.empty()) list.back()["problem"] = outcomes[i].problem;
    }
    if (as_json)
        return cli::print_json({{"experiments", list}, {"planned_s", planned.value()}, {"left_out", left_out}});
    cli::print(table.text());
    if (!left_out.empty()) cli::print("\nLeft out\n  " + join(left_out, "\n  ") + "\n");
    if (planned > Seconds{})
        cli::print(fmt::format("\n{} to go, if every cool-down takes its limit\n", minutes_text(planned)));
}

/// A dry run on a PC is mostly of another machine's campaign.
void check_board(const Rig& rig, const std::vector<Experiment>& experiments) {
    try {
        check_against_board(rig, experiments);
    } catch (const InputError& error) {
        if (!rig.options.only_looks || !rig.board.model.empty()) throw;
        cli::warn(std::string{"the campaign would not run on this machine: "} + error.what());
    }
}

int run_it(const Arguments& flags) {
    if (flags.has("--with-parent")) prctl(PR_SET_PDEATHSIG, SIGTERM);
    const std::string name = *flags.value("FILE");
    const bool is_auto = name == auto_campaign::name;
    const bool is_dry = flags.has("--dry-run");
    const fs::path folder = flags.value("--output").value_or("");
    if (!is_auto && flags.has("--budget"))
        throw InputError{"--budget is for 'campaign auto'; a campaign's file states its own lengths"};
    if (folder.empty() && !is_dry)
        throw InputError{"the captures need a folder; pass -o DIR, or --dry-run to see the plan"};

    std::optional<FolderLock> lock;
    if (is_auto && !is_dry) lock.emplace(folder);
    const CampaignFile file =
        is_auto ? load_auto_campaign(flags, folder) : load_campaign(name, flags.value("--platform"));
    RigOptions options = read_rig_flags(flags, file.rig);
    options.only_looks = is_dry;
    const std::vector<Experiment> experiments = read_experiments(file, find_board(file.platform, options));
    const std::vector<std::string> left_out = left_out_of(file);
    if (!lock && !is_dry) lock.emplace(folder);
    Rig rig{file.platform, options};
    check_board(rig, experiments);
    const auto progress = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
    const std::vector<ExperimentOutcome> outcomes =
        is_dry ? survey(rig, experiments, folder) : run_campaign(rig, experiments, folder, progress);
    report(left_out, experiments, outcomes, flags.has("--json"));
    std::size_t failures = 0;
    for (const ExperimentOutcome& outcome : outcomes) failures += outcome.problem.empty() ? 0U : 1U;
    if (failures == 0) return 0;
    throw RunError{fmt::format("{} of {} experiments did not complete; the same command tries them again", failures,
                               outcomes.size())};
}

}  // namespace

Command campaign_command() {
    using Kind = Option::Kind;
    const std::vector<Option> own{
        {"FILE", Kind::value, "", "A bundled campaign, a file, or auto to plan one for this machine", true},
        {"-o,--output", Kind::value, "DIR", "The folder for the captures; those that are complete in it are kept"},
        {"--dry-run", Kind::flag, "", "Check the file and list the experiments, changing nothing"},
        {"--budget", Kind::value, "TIME", "The longest that auto may plan for (30min)"},
        {"--with-parent", Kind::flag, "", "Stop, and restore the board, if the process that started this one ends"},
        platform_flag(),
        cli::json_option()};
    return {"campaign", "Run a list of experiments, each into a capture",
            "sudo soctwin-bridge campaign auto -o captures\nsudo soctwin-bridge campaign odroid-xu3 -o xu3-captures",
            joined({own, mapping_flags(), sensor_flags(), sampling_flags()}), run_it};
}

}  // namespace soctwin::bridge
