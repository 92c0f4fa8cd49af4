#include "common/text/strings.hpp"
#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

/// Hardkernel's 3.10 kernel has all sensors in one file, in lines like "sensor0 : 55000".
class TmuProbe final : public Probe {
public:
    TmuProbe(fs::path file, std::optional<Celsius> critical)
        : file_{std::move(file)}, count_{lines().size()}, critical_{critical} {}

    std::vector<Signal> signals() const override {
        std::vector<Signal> signals;
        for (std::size_t i = 0; i < count_; ++i)
            signals.push_back({ChannelKind::temperature, "tmu" + std::to_string(i), file_, critical_});
        return signals;
    }

    std::vector<Reading> read(Seconds /*time*/) override {
        std::vector<Reading> readings;
        for (const std::string& line : lines()) {
            const Reading millidegrees = leading_number(line.substr(line.find(':') + 1));
            // An invalid sensor prints 0.
            readings.push_back(millidegrees.value_or(0) != 0 ? Reading{*millidegrees / 1000} : std::nullopt);
        }
        readings.resize(count_);
        return readings;
    }

private:
    std::vector<std::string> lines() const { return split(read_attribute(file_).value_or(""), '\n'); }

    fs::path file_;
    std::size_t count_;
    std::optional<Celsius> critical_;
};

std::optional<Celsius> critical_trip_of(const fs::path& zone) {
    for (const Trip& trip : read_trips(zone)) {
        if (trip.type == "critical") return trip.temperature;
    }
    return std::nullopt;
}

}  // namespace

void find_temperature_probes(const Board& board, Findings& findings) {
    bool has_tmu = false;
    for (const fs::path& file : find_paths(board.root, {"sys/devices/*.tmu/temp"})) {
        if (!findings.can_read(file)) continue;
        findings.probes.push_back(
            std::make_unique<TmuProbe>(file, critical_trip_of(board.root / "sys/class/thermal/thermal_zone0")));
        has_tmu = true;
    }
    for (const fs::path& zone : find_paths(board.root, {"sys/class/thermal/thermal_zone*"})) {
        const std::string type = read_attribute(zone / "type").value_or(zone.filename());
        // That zone only repeats the hottest sensor of the file above.
        if (!has_tmu || type != "exynos-therm")
            findings.add_file(ChannelKind::temperature, type, zone / "temp", 1e-3, critical_trip_of(zone));
    }
    // Other hwmon temperatures repeat the zones, or are a disk's.
    for (const fs::path& hwmon : find_hwmons(board.root)) {
        const std::string chip = read_attribute(hwmon / "name").value_or("");
        if (chip != "k10temp" && chip != "coretemp") continue;
        // At temp1_crit these chips slow down, and they are built to stay there. So it is no critical trip.
        findings.add_file(ChannelKind::temperature, chip, hwmon / "temp1_input", 1e-3);
    }
}

}  // namespace soctwin::bridge
