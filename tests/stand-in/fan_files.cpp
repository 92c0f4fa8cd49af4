#include "hw-bridge/system/sysfs.hpp"
#include "tests/stand-in/hidden_twin.hpp"
#include "tests/stand-in/kernel_files.hpp"

namespace soctwin::stand_in {
namespace {

/// The kernel's own rule: each of three temperatures, with 5 K of hysteresis, adds a level.
constexpr std::array<double, 3> fan_trips_c{50, 60, 70};
constexpr std::array<std::size_t, 4> fan_duties{0, 130, 170, 230};

/// Hardkernel's drivers have a manual mode. Mainline's has none, and takes the fan back whenever its level changes.
class FanDriver {
public:
    FanDriver(fs::path duty, std::optional<fs::path> mode) : duty_file_{std::move(duty)}, mode_file_{std::move(mode)} {
        if (mode_file_) is_manual_ = stored(*mode_file_) == "0" || stored(*mode_file_) == "fan_mode manual";
        set_duty(static_cast<std::size_t>(stored_number(duty_file_)));
    }

    void add_to(KernelFiles& files) {
        files.add(duty_file_, {[this] { return std::to_string(duty_); },
                               [this](const std::string& text) {
                                   set_duty(std::stoul(text));
                                   return store(duty_file_, text);
                               }});
        if (mode_file_)
            files.add(*mode_file_, {[this] { return stored(*mode_file_); },
                                    [this](const std::string& text) { return set_mode(text); }});
        files.add_timer(milliseconds(250), [this] { follow_temperature(); });
    }

private:
    void set_duty(std::size_t duty) { twin().soc().thermal().set_fan_level(duty_ = duty); }

    int set_mode(const std::string& text) {
        is_manual_ = text == "0";
        // Under the driver's control the duty is no setting.
        if (!is_manual_) store(duty_file_, "0");
        const bool has_words = mode_file_->filename() == "fan_mode";
        return store(*mode_file_, !has_words ? text : is_manual_ ? "fan_mode manual" : "fan_mode auto");
    }

    void follow_temperature() {
        const double reading = twin().soc().sensor(0).reading().value();
        const std::size_t before = level_;
        if (level_ < fan_trips_c.size() && reading >= fan_trips_c.at(level_)) ++level_;
        if (level_ > 0 && reading < fan_trips_c.at(level_ - 1) - 5) --level_;
        if (mode_file_ ? !is_manual_ : level_ != before) set_duty(fan_duties.at(level_));
    }

    fs::path duty_file_;
    std::optional<fs::path> mode_file_;
    bool is_manual_ = false;
    std::size_t duty_ = 0;
    std::size_t level_ = 0;
};

}  // namespace

void add_fan_files(KernelFiles& files) {
    const fs::path duty = files
                              .find({"sys/devices/odroid_fan.*/pwm_duty", "sys/devices/platform/pwm-fan/hwmon/*/pwm1",
                                     "sys/class/hwmon/*/pwm1"})
                              .at(0);
    const std::vector<fs::path> modes = bridge::find_paths(duty.parent_path(), {"fan_mode", "automatic"});
    static FanDriver driver{duty, modes.empty() ? std::nullopt : std::optional{modes[0]}};
    driver.add_to(files);
}

}  // namespace soctwin::stand_in
