#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/board_options.hpp"
#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "common/console/program.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::cli {
namespace {

int run_capture(const Arguments& flags) {
    if (!flags.has("--ssh") && !flags.has("--adb")) throw InputError{"give either --ssh HOST or --adb SERIAL"};
    const std::string folder = *flags.value("--output");
    const api::CaptureResponse response = api::capture(
        {*flags.value("CAMPAIGN"), board_link(flags), flags.value("--platform"), flags.values("--pass"), folder});
    Json list = Json::array();
    for (const auto& capture : response.captures)
        list.push_back({{"folder", capture.folder.string()}, {"status", capture.status}});
    print_result(flags.has("--json"), {{"captures", list}},
                 fmt::format("{} captures in {}\n", list.size(), printable(folder)));
    if (!response.is_complete) throw RunError{"the campaign did not complete; the same command resumes it"};
    return 0;
}

}  // namespace

Command capture_command() {
    using Kind = Option::Kind;
    return {"capture", "Send a campaign to a board, run it there, and bring the captures back",
            "soctwin capture --ssh odroid@xu3 --sudo odroid-xu3 -o xu3-captures",
            with_board_options({{"CAMPAIGN", Kind::value, "", "A bundled campaign, a file, or auto", true},
                                {"-o,--output", Kind::value, "DIR", "The folder for the captures", true},
                                {"--platform", Kind::value, "P", "In place of the campaign's"},
                                json_option()}),
            run_capture};
}

}  // namespace soctwin::cli
