#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/child_process.hpp"
#include "common/descriptor.hpp"

namespace soctwin {

/// The text of policy_host.py.
std::string_view policy_host_source();

/// Lines of text to and from the Python that runs a policy. It is in a process of its own, so a policy has the user's
/// own Python and packages, and a sweep's workers can fork. All functions throw a RunError if that Python has gone.
class PythonLink {
public:
    /// To a Python that has loaded that file or, with no file, to the one that called us. A process makes each once.
    static std::shared_ptr<PythonLink> to(const std::string& file);
    /// Later runs get new links, which load their files anew and do not fail with those of earlier runs.
    static void start_anew();

    /// If set, it is called now and then during a wait for Python, and is told whether that wait has been long.
    /// If it returns true, the link is given up.
    static inline bool (*is_interrupted)(bool is_overdue) = nullptr;

    explicit PythonLink(const std::string& file);
    ~PythonLink();
    PythonLink(const PythonLink&) = delete;
    PythonLink& operator=(const PythonLink&) = delete;

    void send(const std::string& line);
    std::string receive();

private:
    [[noreturn]] void fail();

    std::string file_;
    int owner_;
    Descriptor socket_;
    std::optional<ChildProcess> python_;
    std::string received_;
    bool has_failed_ = false;
};

}  // namespace soctwin
