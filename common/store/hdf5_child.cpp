#include "common/store/hdf5_child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <memory>

#include "common/descriptor.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"

namespace soctwin::hdf5 {
namespace {

/// A damaged length can ask for gigabytes. No sound block or chunk needs this much.
constexpr std::size_t most_child_bytes = std::size_t{1} << 30U;

struct Heading {
    Sender::Tag tag;
    std::uint64_t bytes;
};

/// Processor time between two messages, which a slow disk or a busy machine does not use up. A block takes
/// milliseconds, but a large file from another tool may have large compressed chunks.
long allowed_seconds(const std::filesystem::path& path) {
    constexpr std::uintmax_t bytes_per_second = 20'000'000;
    constexpr std::uintmax_t most_s = 10;
    std::error_code absent;
    return static_cast<long>(std::min(1 + std::filesystem::file_size(path, absent) / bytes_per_second, most_s));
}

void confine_child() {
    // The parent's handlers would delete its drafts.
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    std::signal(SIGPROF, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    // A crash here is an answer, and needs neither a core file nor the C library's last words.
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(Descriptor{open("/dev/null", O_WRONLY)}.get(), STDERR_FILENO);
    if (rlim_t pages = 0; std::ifstream{"/proc/self/statm"} >> pages) {
        const rlim_t bytes = pages * static_cast<rlim_t>(getpagesize()) + most_child_bytes;
        const rlimit memory{bytes, bytes};
        setrlimit(RLIMIT_AS, &memory);
    }
}

Handle open_file(const std::filesystem::path& path) {
    prepare_library();
    const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
    // Datasets are read in order, so each needs one chunk at a time, however large.
    check(H5Pset_cache(access.id(), 0, 1, most_child_bytes, 1));
    limit_metadata_cache(access);
    return Handle{H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id())};
}

[[noreturn]] void serve(const std::filesystem::path& path, std::FILE* pipe,
                        const std::function<void(const Handle&, Sender&)>& send) {
    confine_child();
    Sender sender{pipe, allowed_seconds(path)};
    try {
        send(open_file(path), sender);
    } catch (const InputError& error) {
        sender.text(error.what(), Sender::Tag::refusal);
    } catch (const std::exception& error) {
        sender.text(error.what(), Sender::Tag::failure);
    }
    std::fflush(pipe);
    // The parent's buffers and open files are not ours to flush.
    _exit(0);
}

/// Ends the child however the parent leaves off.
class Child {
public:
    explicit Child(pid_t id) : id_{id} {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (waitpid(id_, nullptr, WNOHANG) != 0) return;
        kill(id_, SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

private:
    pid_t id_;
};

}  // namespace

Sender::Sender(std::FILE* pipe, long allowed_s) : pipe_{pipe}, allowed_s_{allowed_s} { renew_allowance(); }

void Sender::renew_allowance() const {
    const itimerval timer{{}, {allowed_s_, 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void Sender::text(std::string_view bytes, Tag tag) {
    const Heading heading{tag, bytes.size()};
    std::fwrite(&heading, sizeof heading, 1, pipe_);
    if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), pipe_);
    if (std::ferror(pipe_) != 0) _exit(1);
    renew_allowance();
}

std::string Receiver::text() {
    Heading heading{};
    const bool has_heading = std::fread(&heading, sizeof heading, 1, pipe_) == 1 && heading.bytes <= most_child_bytes;
    std::string bytes(has_heading ? heading.bytes : 0, '\0');
    if (!has_heading || std::fread(bytes.data(), 1, bytes.size(), pipe_) != bytes.size()) {
        throw Failure{"the HDF5 library crashes or never finishes on it"};
    }
    if (heading.tag == Sender::Tag::refusal) throw InputError{bytes};
    if (heading.tag != Sender::Tag::data) throw Failure{bytes};
    return bytes;
}

void read_in_child(const std::filesystem::path& path, const std::function<void(const Handle&, Sender&)>& send,
                   const std::function<void(Receiver&)>& receive) {
    const auto cannot_start = [&] {
        return RunError{fmt::format("cannot start to read {}: {}", quote(path.string()), std::strerror(errno))};
    };
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start();
    File reading{fdopen(ends[0], "r"), std::fclose};
    File writing{fdopen(ends[1], "w"), std::fclose};
    const pid_t id = reading && writing ? fork() : -1;
    if (id < 0) throw cannot_start();
    if (id == 0) {
        reading.reset();
        serve(path, writing.get(), send);
    }
    const Child child{id};
    writing.reset();
    try {
        Receiver receiver{reading.get()};
        receive(receiver);
    } catch (const Failure& failure) {
        throw InputError{
            Place{printable(path.string())},
            fmt::format("the file is cut short or damaged ({}); copy or write it again", printable(failure.what()))};
    }
}

}  // namespace soctwin::hdf5
