#pragma once

#include <csignal>
#include <string>
#include <vector>

namespace soctwin::bridge {

/// What a signal that ends the process must write first. A handler can reach only static storage.
struct Emergency {
    /// Paths and values, oldest first.
    std::vector<std::pair<std::string, std::string>> writes;
    /// To delete if every write succeeds.
    std::string journal;
    /// If there is one, a bad memory access prints it and ends the process with status 1.
    std::string crash_message;
};

/// Access to the one Emergency. A signal waits until it ends, so a change is made either before the handler or never.
class EmergencyAccess {
public:
    /// The first one installs the handlers.
    EmergencyAccess();
    ~EmergencyAccess();
    EmergencyAccess(const EmergencyAccess&) = delete;
    EmergencyAccess& operator=(const EmergencyAccess&) = delete;

    Emergency* operator->() const;

private:
    sigset_t earlier_mask_{};
};

}  // namespace soctwin::bridge
