#include "api/calibration/capture.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <fstream>
#include <random>

#include "api/calibration/campaign_parcel.hpp"
#include "common/child_process.hpp"
#include "common/files/bundle.hpp"
#include "common/files/companion.hpp"
#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/trace/capture_quality.hpp"

namespace soctwin::api {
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

void write_request(const CaptureRequest& request, const std::string& id, const fs::path& path) {
    std::ofstream stream{path, std::ios::binary};
    stream << request.board.bridge.value_or(request.board.adb ? "./soctwin-bridge" : "soctwin-bridge") << '\n';
    ArchiveWriter archive{stream};
    CampaignParcel parcel{archive};
    std::string arguments =
        (request.campaign == auto_campaign::name ? request.campaign
                                                 : parcel.add(locate(campaign_folder, request.campaign), true)) +
        '\0';
    if (const auto& platform = request.platform) {
        const fs::path file = locate(platform_folder, *platform);
        arguments += "--platform=" + (file == *platform ? parcel.add(file, true) : *platform) + '\0';
    }
    for (const std::string& word : request.bridge_flags) arguments += word + '\0';
    archive.add_text(remote_entry::id, id);
    archive.add_text(remote_entry::arguments, arguments);
    archive.finish();
}

void exchange_by_ssh(const BoardLink& board, const fs::path& request, const fs::path& reply) {
    std::vector<std::string> words{"ssh", "-T", "-o", "ServerAliveInterval=15"};
    if (const auto& config = board.ssh_config) words.insert(words.end(), {"-F", *config});
    words.insert(words.end(), {"--", *board.ssh, board.as_root ? start_bridge_as_root : start_bridge});
    const Descriptor input{open(request.c_str(), O_RDONLY | O_CLOEXEC)};
    const Descriptor output{open(reply.c_str(), O_WRONLY | O_CLOEXEC)};
    ChildProcess{{words, input.get(), output.get()}}.wait();
}

void exchange_by_adb(const BoardLink& board, const fs::path& request, const fs::path& reply) {
    const auto adb = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"adb", "-s", *board.adb});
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
    for (const char* name : {auto_campaign::plan, auto_campaign::platform}) {
        const fs::path file = incoming / remote_entry::captures / name;
        if (status && fs::exists(file)) fs::rename(file, folder / name);
    }
    fs::remove_all(incoming);
    return status;
}

void check_link(const BoardLink& board) {
    if (board.ssh && board.adb) throw InputError{"give either --ssh HOST or --adb SERIAL"};
    const std::string name = board.ssh.value_or(board.adb.value_or("here"));
    // ssh may hand the name to a ProxyCommand's shell.
    if (name.empty() || name[0] == '-' || name != printable(name) ||
        name.find_first_of(" '\"`$\\;&|<>(){}") != std::string::npos)
        throw InputError{
            fmt::format("{} cannot name a board; give [USER@]HOST, or a serial from 'adb devices'", quote(name))};
    if (board.bridge.value_or("").find('\n') != std::string::npos)
        throw InputError{"--bridge: the path must be on one line"};
    if (board.adb && board.as_root) throw InputError{"--sudo is for --ssh; on Android run 'adb root' first"};
}

/// Returns the campaign's exit status, as the board wrote it.
std::string run_remotely(const CaptureRequest& request) {
    if (request.campaign != auto_campaign::name) locate(campaign_folder, request.campaign);
    const std::string id = campaign_id(request.folder);
    // Never committed, so they are gone however this ends.
    const OutputFile sent{request.folder / "request"};
    const OutputFile reply{request.folder / "reply"};
    write_request(request, id, sent.draft());
    (request.board.ssh ? exchange_by_ssh : exchange_by_adb)(request.board, sent.draft(), reply.draft());
    if (auto status = unpack_reply(reply.draft(), request.folder)) return *status;
    throw RunError{
        "no captures came back. Check that the board can be reached and has soctwin-bridge (--bridge gives "
        "its path); the same command resumes the campaign"};
}

std::string run_here(const CaptureRequest& request) {
    const fs::path beside = companion_path("soctwin-bridge");
    std::vector<std::string> words{
        request.board.bridge.value_or(fs::exists(beside) ? beside.string() : "soctwin-bridge"), "campaign",
        request.campaign, "--with-parent", "--output=" + request.folder.string()};
    // The folder must be the user's, though root fills it.
    fs::create_directories(request.folder);
    if (request.board.as_root) words.insert(words.begin(), {"sudo", "-n", "--"});
    if (request.platform) words.push_back("--platform=" + *request.platform);
    words.insert(words.end(), request.bridge_flags.begin(), request.bridge_flags.end());
    const Descriptor nowhere{open("/dev/null", O_WRONLY | O_CLOEXEC)};
    return std::to_string(ChildProcess{{words, -1, nowhere.get()}}.wait());
}

}  // namespace

CaptureResponse capture(const CaptureRequest& request) {
    check_link(request.board);
    const std::string status = request.board.ssh || request.board.adb ? run_remotely(request) : run_here(request);
    if (status == "2") throw InputError{"the bridge refused the campaign, for the reason above"};
    if (status != "0" && status != "1")
        throw RunError{"the bridge was ended before the campaign was; the same command resumes it"};
    return {list_captures(request.folder), status == "0"};
}

std::vector<CaptureResponse::Capture> list_captures(const fs::path& folder) {
    std::vector<CaptureResponse::Capture> captures;
    for (const fs::path& each : captures_in(folder))
        captures.push_back({each, status_of(each), read_capture_header(each).attributes["role"] == "check"});
    return captures;
}

}  // namespace soctwin::api
