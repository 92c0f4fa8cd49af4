#include "hw-bridge/live/split_server.hpp"

#include <poll.h>

namespace soctwin::bridge {

SplitServer::SplitServer(LiveSettings settings)
    : settings_{std::move(settings)}, listener_{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
    totals_.work_groups.resize(settings_.targets.size());
    const sockaddr_un address = SplitLink::address_of(socket_path());
    if (socket_path().size() < sizeof address.sun_path &&
        bind(listener_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
        listen(listener_.get(), SOMAXCONN) == 0)
        return;
    throw RunError{"cannot make the socket " + quote(socket_path()) + "; set TMPDIR to a short path"};
}

bool SplitServer::serve(Seconds wait) {
    std::vector<pollfd> waiting;
    for (const LiveSplit& process : processes_) waiting.push_back({process.descriptor(), POLLIN, 0});
    waiting.push_back({listener_.get(), POLLIN, 0});
    if (poll(waiting.data(), waiting.size(), static_cast<int>(wait / milliseconds(1))) <= 0) return false;
    auto asked = waiting.begin();
    for (auto process = processes_.begin(); process != processes_.end(); ++asked) {
        try {
            if (asked->revents != 0) process->serve();
            ++process;
        } catch (const SplitLink::Closed&) {
            process = processes_.erase(process);
        }
    }
    if (waiting.back().revents == 0) return true;
    if (Descriptor accepted{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}; accepted.is_open())
        processes_.emplace_back(SplitLink{std::move(accepted)}, settings_, totals_);
    return true;
}

}  // namespace soctwin::bridge
