#include <fmt/core.h>

#include <cmath>
#include <set>

#include "common/text/strings.hpp"
#include "hw-bridge/probes/finders.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

/// A monitor shows the mean of its last whole window, so a change takes up to two to show.
void note_window(Seconds window, Findings& findings) { findings.lag = std::max(findings.lag, 2 * window); }

void add_vendor_ina231(const fs::path& folder, Findings& findings) {
    if (!findings.can_read(folder / "sensor_W")) return;
    const std::string address = folder.filename();
    const std::string name =
        read_attribute(folder / "sensor_name").value_or("ina231-" + address.substr(address.size() - 4));
    for (const auto& [kind, file] : {std::pair{ChannelKind::power, "sensor_W"}, {ChannelKind::voltage, "sensor_V"}}) {
        findings.add({kind, name, folder / file}, [path = folder / file, volts = folder / "sensor_V"](Seconds) {
            // Everything reads zero until one period after the sensor is switched on.
            return read_number(volts) == 0.0 ? std::nullopt : read_number(path);
        });
    }
    note_window(milliseconds(264), findings);
    if (is_present(folder / "enable")) findings.switches[folder / "enable"] = "1";
}

/// The product is finer than the chip's own power register, whose step is 6.25 mW on an XU3.
void add_rail(const std::string& name, const fs::path& millivolts, const fs::path& milliamperes, Findings& findings) {
    if (!findings.can_read(millivolts) || !findings.can_read(milliamperes)) return;
    findings.add({ChannelKind::power, name, milliamperes}, [=](Seconds) {
        const Reading voltage = read_number(millivolts);
        const Reading current = read_number(milliamperes);
        return voltage && current ? Reading{*voltage * *current * 1e-6} : std::nullopt;
    });
    findings.add_file(ChannelKind::voltage, name, millivolts, 1e-3);
}

/// All four monitors of an XU3 have one name, so the I2C address tells them apart.
std::string address_suffix(const fs::path& hwmon) {
    std::string suffix;
    for (const fs::path& step : fs::canonical(is_present(hwmon / "device") ? hwmon / "device" : hwmon)) {
        if (matches("[0-9]*-00??", step)) suffix = step.string().substr(step.string().size() - 5);
    }
    return suffix;
}

/// A monitor that averages for less than the time between samples misses bursts, or counts them too long.
std::string averaging_for(Seconds period) {
    // The INA231's choices: 2.2 ms times 1, 4, 16, 64, 128, 256, 512 or 1024.
    for (const int choice_ms : {2, 9, 35, 141, 282, 563, 1126}) {
        if (milliseconds(choice_ms) >= period) return std::to_string(choice_ms);
    }
    return "2253";
}

void add_power_files(const fs::path& hwmon, const std::string& name, Findings& findings) {
    std::set<std::string> added;
    for (const fs::path& file : find_paths(hwmon, {"power[0-9]*_input", "power[0-9]*_average"})) {
        const std::string number = split(file.filename().string(), '_')[0];
        if (!added.insert(number).second) continue;
        const std::string label = read_attribute(hwmon / (number + "_label")).value_or(number);
        findings.add_file(ChannelKind::power, number == "power1" ? name : name + "." + label, file, 1e-6);
    }
}

/// A battery's current is the board's only while nothing else feeds it. Drivers disagree on its sign.
void add_battery(const fs::path& supply, Findings& findings) {
    if (read_attribute(supply / "type") != "Battery" || read_attribute(supply / "scope") == "Device") return;
    const bool has_power = read_number(supply / "power_now").value_or(0) != 0;
    const fs::path file = supply / (has_power ? "power_now" : "current_now");
    if (!findings.can_read(file)) return;
    const auto is_in_use = [supply] { return read_attribute(supply / "status") == "Discharging"; };
    if (!is_in_use()) findings.problems.emplace_back("the battery shows the board's power only while it is unplugged");
    findings.add({ChannelKind::power, "battery", file}, [=](Seconds) {
        const Reading micro = read_number(file);
        const Reading microvolts = has_power ? 1e6 : read_number(supply / "voltage_now");
        return micro && microvolts && is_in_use() ? Reading{std::abs(*micro * *microvolts) * 1e-12} : std::nullopt;
    });
}

void add_hwmon(const fs::path& hwmon, Seconds period, Findings& findings) {
    const std::string chip = read_attribute(hwmon / "name").value_or(hwmon.filename());
    const std::string name = chip + address_suffix(hwmon);
    if (chip == "ina3221") {
        for (int rail = 1; rail <= 3; ++rail) {
            add_rail(read_attribute(hwmon / fmt::format("in{}_label", rail)).value_or(fmt::format("{}.{}", name, rail)),
                     hwmon / fmt::format("in{}_input", rail), hwmon / fmt::format("curr{}_input", rail), findings);
        }
    } else if (matches("ina2*", chip) && is_present(hwmon / "in1_input") && is_present(hwmon / "curr1_input")) {
        add_rail(name, hwmon / "in1_input", hwmon / "curr1_input", findings);
        if ((chip == "ina226" || chip == "ina230" || chip == "ina231") && is_present(hwmon / "update_interval")) {
            findings.switches[hwmon / "update_interval"] = averaging_for(period);
            note_window(milliseconds(std::stod(averaging_for(period))), findings);
        }
    } else {
        add_power_files(hwmon, name, findings);
    }
}

void add_rapl(const fs::path& zone, Findings& findings) {
    if (!findings.can_read(zone / "energy_uj")) return;
    const std::string id = zone.filename();
    std::string name = read_attribute(zone / "name").value_or(id);
    // A part's name shows the package that already includes it.
    if (id.find(':') != id.rfind(':')) {
        const std::string parent = id.substr(0, id.rfind(':'));
        const fs::path beside = zone.parent_path() / parent;
        name =
            read_attribute((is_present(beside) ? beside : zone.parent_path()) / "name").value_or(parent) + "." + name;
    }
    RateMeter meter{read_number(zone / "max_energy_range_uj").value_or(0)};
    findings.add({ChannelKind::power, name, zone / "energy_uj"},
                 [file = zone / "energy_uj", meter](Seconds time) mutable {
                     const Reading microwatts = meter.rate(time, read_number(file));
                     return microwatts ? Reading{*microwatts * 1e-6} : std::nullopt;
                 });
}

}  // namespace

void find_power_probes(const Board& board, Seconds period, Findings& findings) {
    for (const fs::path& folder : find_paths(board.root, {"sys/bus/i2c/drivers/INA231/*-00??"}))
        add_vendor_ina231(folder, findings);
    for (const fs::path& hwmon : find_hwmons(board.root)) add_hwmon(hwmon, period, findings);
    for (const fs::path& label : find_paths(board.root, {"sys/bus/i2c/drivers/ina3221x/*/iio:device*/rail_name_?"})) {
        findings.add_file(ChannelKind::power, read_attribute(label).value_or(label.filename()),
                          label.parent_path() / fmt::format("in_power{}_input", label.string().back()), 1e-3);
    }
    for (const fs::path& zone :
         find_paths(board.root / "sys/class/powercap", {"intel-rapl:*", "intel-rapl:*/intel-rapl:*"})) {
        add_rapl(zone, findings);
    }
    for (const fs::path& supply : find_paths(board.root, {"sys/class/power_supply/*"})) add_battery(supply, findings);
    for (const fs::path& regulator : find_paths(board.root, {"sys/class/regulator/regulator.*"})) {
        const std::string name = read_attribute(regulator / "name").value_or("");
        if (board.name_for(ChannelKind::voltage, name))
            findings.add_file(ChannelKind::voltage, name, regulator / "microvolts", 1e-6);
    }
}

}  // namespace soctwin::bridge
