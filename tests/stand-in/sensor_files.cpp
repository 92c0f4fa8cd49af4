#include <fmt/core.h>

#include <cmath>

#include "platform-models/power/power_model.hpp"
#include "tests/stand-in/hidden_twin.hpp"
#include "tests/stand-in/kernel_files.hpp"

namespace soctwin::stand_in {
namespace {

/// The TMU's sensors, in its order.
constexpr std::array<const char*, 5> tmu_sensors{"big0", "big3", "big2", "big1", "gpu"};

std::string millidegrees(std::size_t number) {
    const std::vector<std::string> names = names_of(twin().platform().thermal.sensors);
    const auto index = std::find(names.begin(), names.end(), tmu_sensors.at(number)) - names.begin();
    return whole_text(1000 * twin().soc().sensor(static_cast<std::size_t>(index)).reading().value());
}

/// An INA231 shows the mean of its last whole window, in steps of 1 mA and 1.25 mV.
class Ina231 {
public:
    Ina231(ClockId rail, Seconds window) : rail_{rail}, window_{window} {}

    /// A window of 0 switches it off.
    void set_window(Seconds window) { *this = Ina231{rail_, window}; }
    double volts() const { return volts_; }
    double amperes() const { return amperes_; }

    void tick() {
        const Seconds elapsed = twin().time() - start_;
        if (window_ == Seconds{} || elapsed < window_) return;
        const Joules before = std::exchange(energy_, twin().soc().rail_energy(rail_));
        volts_ = std::round(twin().soc().clock(rail_).point().voltage.value() / 1.25e-3) * 1.25e-3;
        amperes_ = std::round(((energy_ - before) / elapsed).value() / volts_ * 1e3) / 1e3;
        start_ = twin().time();
    }

private:
    ClockId rail_;
    Seconds window_;
    Seconds start_ = twin().time();
    Joules energy_ = twin().soc().rail_energy(rail_);
    double volts_ = 0;
    double amperes_ = 0;
};

void add_vendor_monitor(KernelFiles& files, const fs::path& folder, Ina231& monitor) {
    const auto enable = [&monitor, folder](const std::string& text) {
        monitor.set_window(Seconds{text == "1" ? 0.2638 : 0});
        return store(folder / "enable", text);
    };
    enable(stored(folder / "enable"));
    files.add(folder / "enable", {[=] { return stored(folder / "enable"); }, enable});
    files.add(folder / "sensor_V", {[&] { return fmt::format("{:.6f}", monitor.volts()); }});
    files.add(folder / "sensor_W", {[&] { return fmt::format("{:.6f}", monitor.volts() * monitor.amperes()); }});
}

void add_hwmon_monitor(KernelFiles& files, const fs::path& folder, Ina231& monitor) {
    const auto set_interval = [&monitor, folder](const std::string& text) {
        monitor.set_window(milliseconds(std::stod(text)));
        return store(folder / "update_interval", text);
    };
    set_interval(stored(folder / "update_interval"));
    files.add(folder / "update_interval", {[=] { return stored(folder / "update_interval"); }, set_interval});
    files.add(folder / "in1_input", {[&] { return whole_text(1e3 * monitor.volts()); }});
    files.add(folder / "curr1_input", {[&] { return whole_text(1e3 * monitor.amperes()); }});
}

void add_power_files(KernelFiles& files) {
    static std::deque<Ina231> monitors;
    for (const auto& [address, rail] : {std::pair{40, "big"}, {41, "dram"}, {44, "gpu"}, {45, "little"}}) {
        Ina231& monitor = monitors.emplace_back(twin().clock(rail), Seconds{});
        for (const fs::path& folder : files.find({fmt::format("sys/bus/i2c/drivers/INA231/*-00{}", address)}))
            add_vendor_monitor(files, folder, monitor);
        for (const fs::path& folder : files.find({fmt::format("sys/bus/i2c/devices/*-00{}/hwmon/*", address)}))
            add_hwmon_monitor(files, folder, monitor);
    }
    files.add_timer(milliseconds(8.8), [] {
        for (Ina231& monitor : monitors) monitor.tick();
    });
    for (const fs::path& regulator : files.find({"sys/class/regulator/*"})) {
        files.add(regulator / "microvolts",
                  {[] { return whole_text(1e6 * twin().soc().clock(twin().clock("big")).point().voltage.value()); }});
    }
}

/// In whole ticks of 10 ms.
std::string core_times() {
    std::string text;
    for (int cpu = 0; cpu < static_cast<int>(twin().core_count()); ++cpu) {
        const double busy = std::floor(100 * twin().soc().processor(twin().core(cpu).id).core_busy(0).value());
        text += fmt::format("cpu{} {:.0f} 0 0 {:.0f} 0 0 0 0 0 0\n", cpu, busy,
                            std::floor(100 * twin().time().value()) - busy);
    }
    return text;
}

}  // namespace

void add_sensor_files(KernelFiles& files) {
    add_power_files(files);
    files.add(files.find({"proc/stat"}).at(0), {core_times});
    for (const fs::path& file : files.find({"sys/devices/*.tmu/temp"})) {
        files.add(file, {[] {
                      std::string text;
                      for (std::size_t i = 0; i < tmu_sensors.size(); ++i)
                          text += fmt::format("sensor{} : {}\n", i, millidegrees(i));
                      return text;
                  }});
    }
    std::size_t number = 0;
    for (const fs::path& zone : files.find({"sys/class/thermal/thermal_zone*"}))
        files.add(zone / "temp", {[own = number++] { return millidegrees(own); }});
}

}  // namespace soctwin::stand_in
