#include "sim/scenario/python_link.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <map>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

constexpr int overdue_ms = 1000;

std::map<std::string, std::shared_ptr<PythonLink>>& open_links() {
    static std::map<std::string, std::shared_ptr<PythonLink>> links;
    return links;
}

Descriptor connect_to_caller() {
    const char* stated = std::getenv("SOCTWIN_POLICIES");
    Descriptor own{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    // An abstract name, which starts with a zero, leaves no file behind.
    sockaddr_un address{AF_UNIX, {}};
    const std::size_t length =
        std::string_view{stated != nullptr ? stated : ""}.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    const auto size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + length);
    if (length == 0 || connect(own.get(), reinterpret_cast<const sockaddr*>(&address), size) != 0)
        throw RunError{
            "it names a class of a Python program that is not running; save the class in a .py file, and name that"};
    return own;
}

}  // namespace

std::shared_ptr<PythonLink> PythonLink::to(const std::string& file) {
    std::shared_ptr<PythonLink>& link = open_links()[file];
    // A worker inherits its parent's links, which it must not use.
    if (!link || link->owner_ != getpid() || link->has_failed_) link = std::make_shared<PythonLink>(file);
    return link;
}

void PythonLink::start_anew() { open_links().clear(); }

PythonLink::PythonLink(const std::string& file) : file_{file}, owner_{getpid()} {
    if (file.empty()) {
        socket_ = connect_to_caller();
        return;
    }
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail();
    socket_ = Descriptor{ends[0]};
    const Descriptor theirs{ends[1]};
    const char* chosen = std::getenv("SOCTWIN_PYTHON");
    // The working folder must not shadow Python's own modules, and what the policy prints must not mix with results.
    const std::string program =
        "import sys; sys.path = [each for each in sys.path if each]; import os; exec(os.environ.pop('SOCTWIN_HOST'))";
    python_.emplace(ChildProcess::Setup{
        {chosen != nullptr && *chosen != '\0' ? chosen : "python3", "-B", "-u", "-c", program, file},
        theirs.get(),
        STDERR_FILENO,
        {"SOCTWIN_HOST=" + std::string{policy_host_source()}}});
}

PythonLink::~PythonLink() {
    if (!python_ || owner_ != getpid()) return;
    // It ends by itself, so that the files which the policy wrote are whole.
    shutdown(socket_.get(), SHUT_RDWR);
    python_->wait();
}

void PythonLink::send(const std::string& line) {
    if (owner_ != getpid())
        throw RunError{
            "this run's policy lives in the process that made the run, and cannot be forked with it; make a new run "
            "here"};
    if (has_failed_) fail();
    const std::string whole = line + '\n';
    for (std::size_t sent = 0; sent < whole.size();) {
        const ssize_t count = ::send(socket_.get(), whole.data() + sent, whole.size() - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) fail();
        if (count > 0) sent += static_cast<std::size_t>(count);
    }
}

std::string PythonLink::receive() {
    std::array<char, 4096> block{};
    while (received_.find('\n') == std::string::npos) {
        if (is_interrupted != nullptr) {
            pollfd answer{socket_.get(), POLLIN, 0};
            const int ready = poll(&answer, 1, overdue_ms);
            if (is_interrupted(/*is_overdue=*/ready == 0)) fail();
            if (ready <= 0) continue;
        }
        const ssize_t count = read(socket_.get(), block.data(), block.size());
        if (count == 0 || (count < 0 && errno != EINTR)) fail();
        if (count > 0) received_.append(block.data(), static_cast<std::size_t>(count));
    }
    std::string line = received_.substr(0, received_.find('\n'));
    received_.erase(0, line.size() + 1);
    return line;
}

void PythonLink::fail() {
    has_failed_ = true;
    shutdown(socket_.get(), SHUT_RDWR);
    throw RunError{"the Python that ran " + (file_.empty() ? "the policy" : quote(file_)) + " has ended"};
}

}  // namespace soctwin
