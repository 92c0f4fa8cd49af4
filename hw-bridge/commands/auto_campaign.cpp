#include "hw-bridge/commands/auto_campaign.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "common/child_process.hpp"
#include "common/files/output_file.hpp"
#include "common/files/temporary_folder.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/planner/planner.hpp"
#include "hw-bridge/system/attributes.hpp"

namespace soctwin::bridge {
namespace {

/// A process of its own does it, since PoCL has to be told of the clusters before OpenCL is first used.
void write_platform(const Arguments& flags, const fs::path& file) {
    std::vector<std::string> words{fs::read_symlink("/proc/self/exe"), "probe", "--write-platform=" + file.string()};
    for (const Option& option : sensor_flags()) {
        for (const std::string& value : flags.values(option.names)) words.push_back(option.names + "=" + value);
    }
    const Descriptor nowhere{open("/dev/null", O_WRONLY | O_CLOEXEC)};
    if (ChildProcess{{words, -1, nowhere.get()}}.wait() != 0)
        throw RunError{"the machine could not be described, for the reason above"};
}

struct Description {
    std::string text;
    yaml::Node platform;
};

Description describe(const Arguments& flags) {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / auto_campaign::platform;
    write_platform(flags, file);
    return {read_bytes(file).value(), load_platform_document(file)};
}

CampaignFile resume(const Arguments& flags, const fs::path& plan, const std::optional<Seconds>& budget) {
    CampaignFile file = load_campaign(plan, flags.value("--platform"));
    const Place place{printable(plan.string())};
    const auto planned = yaml::Fields{yaml::Value{file.document}}.optional("budget");
    if (!planned)
        throw InputError{place, "this is no plan of 'campaign auto', which needs the name; choose another folder"};
    if (budget && *budget != planned->quantity<Seconds>(yaml::positive))
        throw InputError{place,
                         fmt::format("this was planned for {}; drop --budget to resume it, or choose a new folder",
                                     planned->text())};
    return file;
}

}  // namespace

CampaignFile load_auto_campaign(const Arguments& flags, const fs::path& folder) {
    std::optional<Seconds> budget;
    read_flag(flags, "--budget", [&](const yaml::Value& value) { budget = value.quantity<Seconds>(yaml::positive); });
    const fs::path plan = folder / auto_campaign::plan;
    if (!folder.empty() && is_present(plan)) return resume(flags, plan, budget);

    RigOptions options = read_rig_flags(flags);
    options.only_looks = flags.has("--dry-run");
    const std::optional<std::string> named = flags.value("--platform");
    const fs::path probed = folder / auto_campaign::platform;
    options.skips_locked_clocks = true;
    // The description must be of the board as its user left it.
    if (!options.only_looks) Settings{find_board(options.root).root, options.notify}.recover_and_tell();
    const Description description = named ? Description{} : describe(flags);
    if (!named && !options.only_looks && is_present(probed) && read_bytes(probed) != description.text) {
        throw InputError{Place{printable(probed.string())},
                         "this would be replaced; pass it as --platform to plan for it, or choose another folder"};
    }
    CampaignFile file;
    file.platform_document =
        named ? load_platform_document(*named, Place{printable("--platform " + *named)}) : description.platform;
    file.platform = read_platform_map(file.platform_document);
    Rig rig{file.platform, options};
    if (!options.only_looks) fmt::print(stderr, "planning, with a few short runs\n");
    file.document = plan_campaign(rig, file.platform_document, budget.value_or(default_budget));
    if (options.only_looks) return file;
    file.document.put("platform", yaml::Node::scalar(named ? file.platform.name : auto_campaign::platform));
    if (!named) write_file(probed, description.text);
    write_file(plan, yaml::emit(file.document));
    return resume(flags, plan, budget);
}

}  // namespace soctwin::bridge
