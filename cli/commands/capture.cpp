#include "common/trace/capture.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "cli/campaign_parcel.hpp"
#include "cli/commands/commands.hpp"
#include "common/child_process.hpp"
#include "common/console/program.hpp"
#include "common/descriptor.hpp"
#include "common/files/bundle.hpp"
#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/trace/capture_quality.hpp"

namespace soctwin::cli {
namespace {

namespace fs = std::filesystem;

// The only text that a board's shell sees. The bridge's path is the first line of its input, and all else follows it.
constexpr const char* start_bridge = R"(sh -c 'IFS= read -r bridge && exec "$bridge" serve')";
constexpr const char* start_bridge_as_root = R"(sh -c 'IFS= read -r bridge && exec sudo -n -- "$bridge" serve')";
/// Old versions of adb pass on neither input nor an exit status, so files carry both.
constexpr const char* android_request = "/data/local/tmp/soctwin.request";
constexpr const char* android_reply = "/data/local/tmp/soctwin.reply";

/// Names this folder's twin on the board, so that running the command again resumes the campaign.
std::string campaign_id(const fs::path& folder) {
    const fs::path file = folder / ".board-folder";
    std::error_code error;
    if (fs::exists(file, error)) return read_file(file, 64);
    fs::create_directories(folder, error);
    remove_abandoned_drafts(folder);
    if (error || !fs::is_empty(folder)) {
        throw InputError{Place{printable(folder.string())},
                         "give a new or empty folder, or one that this command filled before"};
    }
    std::random_device random;
    std::string id = fmt::format("{:08x}{:08x}", random(), random());
    write_file(file, id);
    return id;
}

void write_request(const Arguments& flags, const fs::path& campaign, const std::string& id, const fs::path& path) {
    std::ofstream stream{path, std::ios::binary};
    stream << flags.value("--bridge").value_or(flags.has("--adb") ? "./soctwin-bridge" : "soctwin-bridge") << '\n';
    ArchiveWriter archive{stream};
    CampaignParcel parcel{archive};
    std::string arguments = parcel.add(campaign, true) + '\0';
    if (const auto platform = flags.value("--platform")) {
        const fs::path file = locate(platform_folder, *platform);
        arguments += "--platform=" + (file == *platform ? parcel.add(file, true) : *platform) + '\0';
    }
    for (const std::string& word : flags.values("--pass")) arguments += word + '\0';
    archive.add_text(remote_entry::id, id);
    archive.add_text(remote_entry::arguments, arguments);
    archive.finish();
}

void exchange_by_ssh(const Arguments& flags, const fs::path& request, const fs::path& reply) {
    std::vector<std::string> words{"ssh", "-T", "-o", "ServerAliveInterval=15"};
    if (const auto config = flags.value("--ssh-config")) words.insert(words.end(), {"-F", *config});
    words.insert(words.end(), {"--", *flags.value("--ssh"), flags.has("--sudo") ? start_bridge_as_root : start_bridge});
    const Descriptor input{open(request.c_str(), O_RDONLY | O_CLOEXEC)};
    const Descriptor output{open(reply.c_str(), O_WRONLY | O_CLOEXEC)};
    ChildProcess{{words, input.get(), output.get()}}.wait();
}

void exchange_by_adb(const Arguments& flags, const fs::path& request, const fs::path& reply) {
    const auto adb = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"adb", "-s", *flags.value("--adb")});
        return ChildProcess{{words, -1, STDERR_FILENO}}.wait() == 0;
    };
    if (!adb({"push", fs::absolute(request), android_request})) return;
    adb({"shell", fmt::format("cd /data/local/tmp && {} < {} > {}", start_bridge, android_request, android_reply)});
    adb({"pull", android_reply, fs::absolute(reply)});
    adb({"shell", fmt::format("rm -f {} {}", android_request, android_reply)});
}

std::string status_of(const fs::path& capture) {
    const std::string status = is_capture(capture) ? read_capture_header(capture).attributes["status"] : "";
    return status.empty() ? "incomplete" : status;
}

void take_captures(const std::vector<fs::path>& captures, const fs::path& folder) {
    if (captures.empty()) return;
    std::vector<std::string> names;
    names.reserve(captures.size());
    for (const fs::path& capture : captures) names.push_back(capture.filename());
    check_campaign_folder(folder, names, read_capture_header(captures.front()).attributes["board"]);
    for (const fs::path& capture : captures) {
        const fs::path target = folder / capture.filename();
        if (status_of(target) == "complete" && quality_of(read_capture_header(target)).has_results()) continue;
        set_aside(target);
        fs::rename(capture, target);
    }
}

/// Returns the campaign's exit status, or nothing if the reply is not whole.
std::optional<std::string> unpack_reply(const fs::path& reply, const fs::path& folder) {
    const fs::path incoming = folder / ".incoming";
    fs::remove_all(incoming);
    std::ifstream stream{reply, std::ios::binary};
    std::optional<std::string> status;
    if (unpack_archive(stream, incoming)) status = read_file(incoming / remote_entry::status, 64);
    if (status) take_captures(captures_in(incoming / remote_entry::captures), folder);
    fs::remove_all(incoming);
    return status;
}

void check_flags(const Arguments& flags) {
    if (flags.has("--ssh") == flags.has("--adb")) throw InputError{"give either --ssh HOST or --adb SERIAL"};
    const std::string board = *flags.value(flags.has("--ssh") ? "--ssh" : "--adb");
    // ssh may hand the name to a ProxyCommand's shell.
    if (board.empty() || board[0] == '-' || board != printable(board) ||
        board.find_first_of(" '\"`$\\;&|<>(){}") != std::string::npos) {
        throw InputError{
            fmt::format("{} cannot name a board; give [USER@]HOST, or a serial from 'adb devices'", quote(board))};
    }
    if (flags.value("--bridge").value_or("").find('\n') != std::string::npos)
        throw InputError{"--bridge: the path must be on one line"};
    if (flags.has("--adb") && flags.has("--sudo"))
        throw InputError{"--sudo is for --ssh; on Android run 'adb root' first"};
}

int run(const Arguments& flags) {
    check_flags(flags);
    const fs::path campaign = locate(campaign_folder, *flags.value("CAMPAIGN"));
    const fs::path folder = *flags.value("--output");
    const std::string id = campaign_id(folder);
    // Never committed, so they are gone however this ends.
    const OutputFile request{folder / "request"};
    const OutputFile reply{folder / "reply"};
    write_request(flags, campaign, id, request.draft());
    (flags.has("--ssh") ? exchange_by_ssh : exchange_by_adb)(flags, request.draft(), reply.draft());
    const std::optional<std::string> status = unpack_reply(reply.draft(), folder);
    if (!status) {
        throw RunError{
            "no captures came back. Check that the board can be reached and has soctwin-bridge (--bridge gives "
            "its path); the same command resumes the campaign"};
    }
    if (status == "2") throw InputError{"the board refused the campaign, for the reason above"};
    Json list = Json::array();
    for (const fs::path& capture : captures_in(folder))
        list.push_back({{"folder", capture.string()}, {"status", status_of(capture)}});
    if (flags.has("--json")) {
        print_json({{"captures", list}});
    } else {
        print(fmt::format("{} captures in {}\n", list.size(), printable(folder.string())));
    }
    if (status != "0") throw RunError{"the campaign did not complete; the same command resumes it"};
    return 0;
}

}  // namespace

Command capture_command() {
    using Kind = Option::Kind;
    return {"capture",
            "Send a campaign to a board, run it there, and bring the captures back",
            "soctwin capture --ssh odroid@xu3 --sudo odroid-xu3 -o xu3-captures",
            {{"CAMPAIGN", Kind::value, "", "A bundled campaign or a file", true},
             {"--ssh", Kind::value, "HOST", "Reach the board with ssh"},
             {"--adb", Kind::value, "SERIAL", "Reach the board with adb"},
             {"-o,--output", Kind::value, "DIR", "The folder for the captures", true},
             {"--bridge", Kind::value, "PATH",
              "Where soctwin-bridge is on the board, if not on its PATH or in /data/local/tmp"},
             {"--sudo", Kind::flag, "", "Start the bridge with sudo, which must need no password"},
             {"--ssh-config", Kind::value, "FILE", "In place of ~/.ssh/config"},
             {"--platform", Kind::value, "P", "In place of the campaign's"},
             {"--pass", Kind::values, "FLAG", "A flag for 'soctwin-bridge campaign': --pass=--stop-at=90C"},
             json_option()},
            run};
}

}  // namespace soctwin::cli
