#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "common/child_process.hpp"
#include "common/files/archive.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/system/sysfs.hpp"

namespace soctwin::bridge {
namespace {

constexpr std::string_view incoming_prefix = "incoming-";

/// What was being received when its process was killed.
void remove_abandoned_requests(const fs::path& store) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator{store, absent}) {
        const std::string name = entry.path().filename();
        if (!starts_with(name, incoming_prefix)) continue;
        const std::string process = name.substr(incoming_prefix.size());
        if (process.empty() || process.find_first_not_of("0123456789") != std::string::npos) continue;
        if (process == std::to_string(getpid()) || !is_present("/proc/" + process)) fs::remove_all(entry, absent);
    }
}

/// The request's folder. The captures stay beside it, so that a campaign resumes after a lost link or a power cut.
fs::path receive(const fs::path& store) {
    remove_abandoned_requests(store);
    const fs::path incoming = store / fmt::format("{}{}", incoming_prefix, getpid());
    const bool is_whole = unpack_archive(std::cin, incoming);
    const std::string id = read_attribute(incoming / remote_entry::id).value_or("");
    if (!is_whole || id.empty() || id.find_first_not_of("0123456789abcdef") != std::string::npos) {
        fs::remove_all(incoming);
        throw InputError{"standard input holds no whole campaign; this command is for 'soctwin capture' to call"};
    }
    fs::path request = store / id / "request";
    fs::create_directories(request.parent_path());
    fs::remove_all(request);
    fs::rename(incoming, request);
    return request;
}

int serve(const Arguments& /*flags*/) {
    const fs::path request = receive(fs::absolute("soctwin-captures"));
    const fs::path captures = request.parent_path() / remote_entry::captures;
    fmt::print(stderr, "the board keeps its copy in {}\n", printable(captures.string()));
    std::vector<std::string> words{fs::read_symlink("/proc/self/exe"), "campaign", "--output", captures};
    const std::string arguments = read_file(request / remote_entry::arguments, 1U << 20U);
    for (std::size_t start = 0; start < arguments.size(); start += words.back().size() + 1)
        words.emplace_back(&arguments[start]);

    fs::current_path(request);
    // Standard output carries the reply.
    const int status =
        ChildProcess{{words, -1, STDERR_FILENO, {"SOCTWIN_HOME=" + (request / remote_entry::bundle).string()}}}.wait();
    ArchiveWriter reply{std::cout};
    reply.add_folder(remote_entry::captures, captures);
    reply.add_text(remote_entry::status, std::to_string(status));
    reply.finish();
    return 0;
}

}  // namespace

Command serve_command() {
    return {"serve",
            "The board's end of 'soctwin capture': a campaign in on standard input, its captures out",
            "soctwin capture --ssh odroid odroid-xu3 -o xu3-captures",
            {},
            serve};
}

}  // namespace soctwin::bridge
