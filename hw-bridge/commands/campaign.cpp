#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "hw-bridge/campaign/campaign_run.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"

namespace soctwin::bridge {
namespace {

void report(const std::vector<Experiment>& experiments, const std::vector<ExperimentOutcome>& outcomes, bool as_json) {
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
    if (as_json) return cli::print_json({{"experiments", list}, {"planned_s", planned.value()}});
    cli::print(table.text());
    if (planned > Seconds{})
        cli::print(fmt::format("\n{} to go, if every cool-down takes its limit\n", minutes_text(planned)));
}

int run_it(const Arguments& flags) {
    const CampaignFile file = load_campaign(*flags.value("FILE"), flags.value("--platform"));
    const RigOptions options = read_rig_flags(flags, file.rig);
    const std::vector<Experiment> experiments = read_experiments(file, find_board(file.platform, options));
    const fs::path folder = flags.value("--output").value_or("");
    std::vector<ExperimentOutcome> outcomes = survey(experiments, folder);
    if (!flags.has("--dry-run")) {
        if (folder.empty()) throw InputError{"the captures need a folder; pass -o DIR, or --dry-run to see the plan"};
        check_capture_folder(folder);
        Rig rig{file.platform, options};
        outcomes =
            run_campaign(rig, experiments, folder, [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
    }
    report(experiments, outcomes, flags.has("--json"));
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
        {"FILE", Kind::value, "", "A bundled campaign or a file", true},
        {"-o,--output", Kind::value, "DIR", "The folder for the captures; those that are complete in it are kept"},
        {"--dry-run", Kind::flag, "", "Check the file and list the experiments, changing nothing"},
        platform_flag(),
        cli::json_option()};
    return {"campaign", "Run a list of experiments, each into a capture",
            "sudo soctwin-bridge campaign odroid-xu3 -o xu3-captures",
            joined({own, mapping_flags(), sensor_flags(), sampling_flags()}), run_it};
}

}  // namespace soctwin::bridge
