#include "hw-bridge/control/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/control/emergency.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// Newer kernels apply a clock limit a moment after the write.
constexpr Seconds longest_settling{0.25};

/// Every file that the bridge may write, whatever a journal says. No thermal trip, mode or policy is among them.
void check_is_knob(const fs::path& file) {
    const auto knobs = {
        "scaling_governor", "scaling_min_freq", "scaling_max_freq", "governor", "min_freq", "max_freq", "dvfs", "clock",
        "fan_mode",         "pwm_duty",         "automatic",        "pwm1",     "enable"};
    const bool is_knob = std::find(knobs.begin(), knobs.end(), file.filename()) != knobs.end() &&
                         starts_with(file.lexically_normal().string(), "sys/") &&
                         (file.filename() != "enable" || matches("*/INA231/*", file));
    if (!is_knob) throw RunError{fmt::format("{} is not a setting that the bridge may change", quote(file.string()))};
}

/// The file's state as one would write it. The 3.10 fan answers in words but takes digits.
std::optional<std::string> read_setting(const fs::path& path) {
    std::optional<std::string> text = read_attribute(path);
    if (text == "fan_mode auto") return "1";
    if (text == "fan_mode manual") return "0";
    return text;
}

[[noreturn]] void fail(const std::string& action, const fs::path& path) {
    const int cause = errno;
    throw RunError{
        fmt::format("cannot {} {}: {}{}", action, printable(path.string()), std::strerror(cause),
                    cause == EACCES || cause == EPERM ? "; run as root, or give this user access to the file" : "")};
}

}  // namespace

Settings::~Settings() {
    try {
        restore();
    } catch (const std::exception& error) {
        notify_(error.what());
    }
    const EmergencyAccess emergency;
    emergency->writes.clear();
    emergency->journal.clear();
}

void Settings::remember(const Undo& undo) {
    undos_.push_back(undo);
    const EmergencyAccess emergency;
    emergency->writes.emplace_back(root_ / undo.file, undo.value + "\n");
}

void Settings::open_journal() {
    if (journal_) return;
    const std::vector<Undo> left = journal_.emplace(root_).entries();
    for (const Undo& undo : left) check_is_knob(undo.file);
    for (const Undo& undo : left) remember(undo);
    const EmergencyAccess emergency;
    emergency->journal = journal_->path();
}

std::vector<Undo> Settings::recover() {
    if (journal_ || !find_journal(root_)) return {};
    open_journal();
    std::vector<Undo> writes(undos_.rbegin(), undos_.rend());
    restore();
    return writes;
}

void Settings::write_and_confirm(const Undo& change) const {
    const fs::path path = root_ / change.file;
    {
        const EmergencyAccess no_signals;
        if (!write_attribute(path.c_str(), change.value + "\n")) fail("write " + quote(change.value) + " to", path);
    }
    // Several drivers report success and drop the value.
    for (const Seconds start = now(); read_setting(path) != change.value; sleep_for(milliseconds(10))) {
        if (now() - start < longest_settling) continue;
        throw RunError{
            fmt::format("{} reads {} after {} was written; the driver refused it or a thermal limit holds it",
                        printable(path.string()), quote(read_setting(path).value_or("")), quote(change.value))};
    }
}

void Settings::write(const fs::path& file, const std::string& value) {
    const fs::path below_root = file.lexically_relative(root_);
    check_is_knob(below_root);
    if (!recover().empty()) notify_("an earlier run was killed; its changes to the board have been taken back");
    const std::optional<std::string> before = read_setting(file);
    if (!before) fail("read", file);
    if (*before == value) return;
    if (access(file.c_str(), W_OK) != 0) fail("write", file);
    open_journal();
    journal_->append({below_root, *before});
    remember({below_root, *before});
    write_and_confirm({below_root, value});
}

void Settings::restore(std::size_t kept) {
    if (!journal_) return;
    std::vector<Undo> standing(undos_.begin(), undos_.begin() + static_cast<std::ptrdiff_t>(kept));
    std::string problem;
    for (std::size_t i = undos_.size(); i-- > kept;) {
        try {
            write_and_confirm(undos_[i]);
        } catch (const RunError& error) {
            problem = error.what();
            standing.insert(standing.begin() + static_cast<std::ptrdiff_t>(kept), undos_[i]);
        }
    }
    undos_ = standing;
    {
        const EmergencyAccess emergency;
        emergency->writes.clear();
        for (const Undo& undo : standing) emergency->writes.emplace_back(root_ / undo.file, undo.value + "\n");
    }
    journal_->clear();
    for (const Undo& undo : standing) journal_->append(undo);
    if (!problem.empty())
        throw RunError{"the board is not fully restored: " + problem + ". Run 'soctwin-bridge restore' later"};
}

}  // namespace soctwin::bridge
