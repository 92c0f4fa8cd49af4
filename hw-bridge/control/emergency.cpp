#include "hw-bridge/control/emergency.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <mutex>

#include "common/files/output_file.hpp"
#include "hw-bridge/system/attributes.hpp"

namespace soctwin::bridge {
namespace {

/// Never freed, since a signal may come while the process exits.
Emergency* the_emergency = nullptr;
std::atomic_flag is_held = ATOMIC_FLAG_INIT;

void hold() {
    while (is_held.test_and_set()) poll(nullptr, 0, 1);
}

void restore_and_die(int number) {
    hold();
    bool is_restored = true;
    for (auto undo = the_emergency->writes.rbegin(); undo != the_emergency->writes.rend(); ++undo) {
        is_restored = write_attribute(undo->first.c_str(), undo->second) && is_restored;
    }
    if (is_restored && !the_emergency->journal.empty()) unlink(the_emergency->journal.c_str());
    discard_drafts();
    if (const std::string& message = the_emergency->crash_message;
        !message.empty() && (number == SIGSEGV || number == SIGBUS)) {
        [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
        _exit(1);
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void install_handlers() {
    the_emergency = new Emergency;
    // A kernel that strays on a CPU device crashes this very process.
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGSEGV, SIGBUS, SIGILL, SIGABRT}) {
        struct sigaction action {};
        // Under nohup the signal is ignored, and must stay so.
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action = {};
        action.sa_handler = restore_and_die;
        sigfillset(&action.sa_mask);
        sigaction(number, &action, nullptr);
    }
}

}  // namespace

EmergencyAccess::EmergencyAccess() {
    static std::once_flag once;
    std::call_once(once, install_handlers);
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier_mask_);
    hold();
}

EmergencyAccess::~EmergencyAccess() {
    is_held.clear();
    pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

Emergency* EmergencyAccess::operator->() const { return the_emergency; }

}  // namespace soctwin::bridge
