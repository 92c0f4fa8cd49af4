#include "hw-bridge/control/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "hw-bridge/control/emergency.hpp"
#include "hw-bridge/control/limits.hpp"
#include "hw-bridge/system/attributes.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// Newer kernels apply a clock limit a moment after the write, and a driver may be busy for a moment.
constexpr Seconds longest_settling{0.25};
constexpr Seconds limit_settling{0.1};
/// A board that has stopped working sheds its thermal cap within a few periods of its governor.
constexpr Seconds longest_wait_for_cap{10};
/// The 3.10 Mali takes no clock above its thermal cap, so it is given this long to cool.
constexpr Seconds longest_wait_for_gpu{120};

bool matches_any(const fs::path& file, std::initializer_list<const char*> patterns) {
    const std::string path = file.lexically_normal();
    const auto is_match = [&](const char* pattern) { return matches(pattern, path); };
    return starts_with(path, "sys/") && std::any_of(patterns.begin(), patterns.end(), is_match);
}

/// What a cpufreq governor forgets when another takes its place.
bool is_tunable(const fs::path& file) {
    return matches_any(file, {"*/cpufreq/*ondemand/*", "*/cpufreq/*conservative/*", "*/cpufreq/*schedutil/*",
                              "*/cpufreq/*interactive/*", "*/cpufreq/*walt/*", "*/scaling_setspeed",
                              "*/energy_performance_preference"});
}

/// Every file that the bridge may write, whatever a journal says. No thermal trip, mode or policy is among them.
bool is_knob(const fs::path& file) {
    return is_tunable(file) ||
           matches_any(
               file, {"*/scaling_governor", "*/scaling_m[ia][nx]_freq", "*/governor", "*/m[ia][nx]_freq", "*/dvfs",
                      "*/clock", "*/power_policy", "*/fan_mode", "*/pwm_duty", "*/automatic", "*/pwm1",
                      "*/INA231/*/enable", "*/hwmon*/update_interval", "*/clk/emc/rate", "*/clk/emc/mrq_rate_locked"});
}

void check_is_knob(const fs::path& file) {
    if (is_knob(file)) return;
    throw RunError{fmt::format("{} is not a setting that the bridge may change", quote(file.string()))};
}

bool has_taken(const fs::path& path, const std::string& value) {
    if (read_setting(path) == value) return true;
    const std::optional<double> number = leading_number(value);
    return number && is_limit(path) && limit_agrees(path, *number);
}

[[noreturn]] void fail(const std::string& action, const fs::path& path) {
    const int cause = errno;
    throw RunError{
        fmt::format("cannot {} {}: {}{}", action, printable(path.string()), std::strerror(cause),
                    cause == EACCES || cause == EPERM ? "; run as root, or give this user access to the file" : "")};
}

/// Tries until `attempt` succeeds or `limit` has passed.
template <typename Attempt>
bool within(Seconds limit, Attempt attempt) {
    for (const Seconds end = now() + limit; !attempt(); sleep_for(milliseconds(10))) {
        if (now() >= end) return false;
    }
    return true;
}

}  // namespace

std::optional<std::string> read_setting(const fs::path& path) {
    std::optional<std::string> text = read_attribute(path);
    // The 3.10 fan answers in words but takes digits.
    if (text == "fan_mode auto") return "1";
    if (text == "fan_mode manual") return "0";
    // A Mali lists its power policies, with the present one in brackets.
    if (text && matches("*\\[*]*", *text)) return split(split(*text, '[')[1], ']')[0];
    return text;
}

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

void Settings::forget_last() {
    undos_.pop_back();
    journal_->keep_only(undos_);
    const EmergencyAccess emergency;
    emergency->writes.pop_back();
}

void Settings::open_journal() {
    if (journal_) return;
    const std::vector<Undo> left = journal_.emplace(root_).entries();
    for (const Undo& undo : left) check_is_knob(undo.file);
    for (const Undo& undo : left) remember(undo);
    journal_->keep_only(left);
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

void Settings::recover_and_tell() {
    if (!recover().empty()) notify_("an earlier run was killed; its changes to the board have been taken back");
}

void Settings::write_and_confirm(const Undo& change) {
    const fs::path path = root_ / change.file;
    int cause = 0;
    within(longest_settling, [&] {
        const EmergencyAccess no_signals;
        cause = write_attribute(path.c_str(), change.value + "\n") ? 0 : errno;
        return cause != EBUSY && cause != EAGAIN;
    });
    errno = cause;
    if (cause != 0) fail("write " + quote(change.value) + " to", path);
    if (is_limit(path)) limits_[change.file] = change.value;
    // Several drivers report success and drop the value.
    if (within(longest_settling, [&] { return has_taken(path, change.value); })) return;
    // The 3.10 Mali cuts a clock down to its thermal cap, and needs the write again once that has lifted.
    const auto takes_now = [&] {
        const EmergencyAccess no_signals;
        return write_attribute(path.c_str(), change.value + "\n") && has_taken(path, change.value);
    };
    const bool is_cut =
        path.filename() == "clock" && read_number(path).value_or(HUGE_VAL) < leading_number(change.value);
    if (is_cut && within(longest_wait_for_gpu, takes_now)) return;
    throw RunError{fmt::format("{} reads {} after {} was written; the driver refused it", printable(path.string()),
                               quote(read_setting(path).value_or("")), quote(change.value))};
}

void Settings::change(const Undo& undo, const std::string& value) {
    if (!may_write(root_ / undo.file)) fail("write", root_ / undo.file);
    open_journal();
    journal_->append(undo);
    remember(undo);
    write_and_confirm({undo.file, value});
}

/// A ceiling below the hardware's top is the user's own or a cap. Written back, a cap would last until the next boot.
std::string Settings::users_ceiling(const fs::path& file) {
    const fs::path path = root_ / file;
    within(longest_wait_for_cap, [&] { return cooling_state(root_, path) == 0; });
    const double state = cooling_state(root_, path);
    sleep_for(limit_settling);
    std::string reading = read_setting(path).value_or("");
    const std::optional<double> top = top_above(path);
    if (!top) return reading;

    std::string highest = fmt::format("{:.0f}", *top);
    change({file, state == 0 ? reading : highest}, highest);
    // Firmware caps a clock without a cooling device, but only the user's own ceiling yields to a write.
    sleep_for(limit_settling);
    if (read_number(path) > leading_number(reading) && cooling_state(root_, path) >= state) {
        write_and_confirm({file, reading});
        forget_last();
        return reading;
    }
    forget_last();
    notify_(fmt::format("{} is capped at {}, which hides any limit of yours; it will be left at {}",
                        printable(path.string()), reading, highest));
    return highest;
}

std::string Settings::present_value(const fs::path& file) {
    if (const auto known = limits_.find(file); known != limits_.end()) return known->second;
    const std::optional<std::string> reading = read_setting(root_ / file);
    if (!reading) fail("read", root_ / file);
    if (!is_limit(file)) return *reading;
    std::string own = is_ceiling(file) && top_above(root_ / file) ? users_ceiling(file) : *reading;
    return limits_[file] = std::move(own);
}

void Settings::write(const fs::path& file, const std::string& value) {
    const fs::path below_root = file.lexically_relative(root_);
    check_is_knob(below_root);
    recover_and_tell();
    if (const std::string before = present_value(below_root); before != value) change({below_root, before}, value);
}

void Settings::keep(const fs::path& file) {
    const fs::path below_root = file.lexically_relative(root_);
    recover_and_tell();
    const auto is_of_file = [&](const Undo& undo) { return undo.file == below_root; };
    if (!is_knob(below_root) || !may_write(file) || std::any_of(undos_.begin(), undos_.end(), is_of_file)) return;
    const std::optional<std::string>& value = first_readings_.try_emplace(file, read_setting(file)).first->second;
    // A file that the driver does not use in this state reads "<unsupported>".
    if (!value || value->empty() || value->find_first_of("<\t\n") != std::string::npos) return;
    open_journal();
    journal_->append({below_root, *value});
    remember({below_root, *value});
}

void Settings::restore(std::size_t kept) {
    std::string problem;
    for (std::size_t i = undos_.size(); i-- > kept;) {
        try {
            // A tunable that is as it was may refuse a write.
            if (!is_tunable(undos_[i].file) || read_setting(root_ / undos_[i].file) != undos_[i].value)
                write_and_confirm(undos_[i]);
            // The journal keeps a failed entry with all before it. Writing those again does no harm.
            if (problem.empty()) forget_last();
        } catch (const RunError& error) {
            problem = error.what();
        }
    }
    if (!problem.empty())
        throw RunError{"the board is not fully restored: " + problem + ". Run 'soctwin-bridge restore' later"};
}

}  // namespace soctwin::bridge
