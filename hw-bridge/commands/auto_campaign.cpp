#include "hw-bridge/commands/auto_campaign.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstdlib>

#include "common/child_process.hpp"
#include "common/files/output_file.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/planner/planner.hpp"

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

yaml::Node describe_and_forget(const Arguments& flags) {
    std::string folder = fs::temp_directory_path() / "soctwin-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr)
        throw RunError{"cannot make a folder in " + quote(fs::temp_directory_path().string())};
    const std::shared_ptr<void> remover{nullptr, [&](void*) { fs::remove_all(folder); }};
    write_platform(flags, fs::path{folder} / auto_campaign::platform);
    return load_platform_document(fs::path{folder} / auto_campaign::platform);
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
    if (!named && !options.only_looks) {
        // The description must be of the board as its user left it.
        Settings{find_board(options.root).root, options.notify}.recover_and_tell();
        write_platform(flags, probed);
    }
    CampaignFile file;
    file.platform_document = named ? load_platform_document(*named, Place{printable("--platform " + *named)})
                             : options.only_looks ? describe_and_forget(flags)
                                                  : load_platform_document(probed);
    file.platform = read_platform_map(file.platform_document);
    Rig rig{file.platform, options};
    if (!options.only_looks) fmt::print(stderr, "planning, with a few short runs\n");
    file.document = plan_campaign(rig, file.platform_document, budget.value_or(default_budget));
    if (options.only_looks) return file;
    file.document.put("platform", yaml::Node::scalar(named ? file.platform.name : auto_campaign::platform));
    write_file(plan, yaml::emit(file.document));
    return resume(flags, plan, budget);
}

}  // namespace soctwin::bridge
