#pragma once

#include <optional>
#include <string>
#include <vector>

namespace soctwin {

/// Whether a path, or a name on the PATH, is a file that may be run.
bool is_program(const std::string& name);

/// Another program, started without a shell. It is ended if it outlives this object.
class ChildProcess {
public:
    struct Setup {
        /// The program, found on the PATH, and its arguments.
        std::vector<std::string> words;
        /// Descriptors for its standard input and output; -1 leaves it ours.
        int input = -1;
        int output = -1;
        /// "NAME=VALUE", laid over our environment.
        std::vector<std::string> environment = {};
        /// Whether ending it also ends what it started. It then gets no signals from the terminal.
        bool is_group = false;
        /// As `output`, for its standard error.
        int errors = -1;
    };

    /// Throws an InputError if the program cannot be started.
    explicit ChildProcess(const Setup& setup);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    int id() const { return id_; }
    /// Its exit status, or 128 plus the signal that ended it. Nothing while it runs.
    std::optional<int> status();
    int wait();
    /// Asks it to end, and after two seconds insists.
    void stop();

private:
    void reap(int options);

    int id_ = 0;
    bool is_group_;
    std::optional<int> status_;
};

}  // namespace soctwin
