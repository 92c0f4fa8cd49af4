#include "sim/scenario/python_link.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <map>

#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

std::map<std::string, std::shared_ptr<PythonLink>>& open_links() {
    static std::map<std::string, std::shared_ptr<PythonLink>> links;
    return links;
}

Descriptor connect_to_caller() {
    const char* path = std::getenv("SOCTWIN_POLICIES");
    Descriptor own{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_un address{AF_UNIX, {}};
    std::string_view{path != nullptr ? path : ""}.copy(address.sun_path, sizeof address.sun_path - 1);
    if (path == nullptr || connect(own.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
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

void PythonLink::forget_files() {
    auto& links = open_links();
    links.erase(links.upper_bound(""), links.end());
}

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
    const std::string program = "import sys; sys.path = [each for each in sys.path if each]; exec(sys.argv.pop(1))";
    python_.emplace(ChildProcess::Setup{{chosen != nullptr && *chosen != '\0' ? chosen : "python3", "-B", "-u", "-c",
                                         program, std::string{policy_host_source()}, file},
                                        theirs.get(),
                                        STDERR_FILENO});
}

PythonLink::~PythonLink() {
    if (!python_ || owner_ != getpid()) return;
    // It ends by itself, so that the files which the policy wrote are whole.
    shutdown(socket_.get(), SHUT_RDWR);
    python_->wait();
}

void PythonLink::send(const std::string& line) {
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
    throw RunError{"the Python that ran " + (file_.empty() ? "the policy" : quote(file_)) + " has ended"};
}

}  // namespace soctwin
