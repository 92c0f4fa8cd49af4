#include "hw-bridge/describe/found_zones.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/text/strings.hpp"
#include "hw-bridge/describe/probed_values.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;
using Cells = std::vector<std::uint32_t>;

/// A phone has dozens of thermometers, and each is more for the fit to find.
constexpr std::size_t most_sensors = 16;

/// A clock or the fan.
struct Cooler {
    std::string name;
    fs::path tree_node;
    std::size_t last_state = 0;
};

fs::path fan_node(const Board& board) {
    const std::optional<Fan> fan = find_fan(board.root);
    return fan ? fan->duty.parent_path() / "device/of_node" : fs::path{};
}

class ZoneReader {
public:
    ZoneReader(const Board& board, const std::vector<FoundDevice>& devices, const fs::path& zone)
        : board_{board},
          devices_{devices},
          zone_{zone},
          tree_{board.root / "proc/device-tree/thermal-zones" / read_attribute(zone / "type").value_or("none")} {}

    /// `own` is the device that the sensor lies on, if that is known.
    Node read(const std::string& sensor, const std::string& own) {
        const std::string policy = read_attribute(zone_ / "policy").value_or("");
        const double power_mw = read_number(zone_ / "sustainable_power").value_or(0);
        const bool allocates = policy == "power_allocator" && power_mw > 0;
        Node trips = Node::map();
        for (const Trip& trip : read_trips(zone_)) {
            Node entry = read_trip(trip, own, allocates);
            if (!entry.children.empty()) trips.put(fmt::format("trip{}", trip.number), std::move(entry));
        }
        Node zone = Node::map();
        if (trips.children.empty()) return zone;
        zone.put("sensors", names_node({sensor}));
        zone.put("policy", Node::scalar(allocates || policy == "bang_bang" ? policy : step_wise()));
        if (allocates) zone.put("sustainable_power", probed(to_text(Watts{power_mw / 1e3})));
        zone.put("polling", delay("polling-delay", "1 s"));
        zone.put("passive_polling", delay("polling-delay-passive", "250 ms"));
        zone.put("trips", std::move(trips));
        return zone;
    }

    const std::set<std::string>& cooled_devices() const { return cooled_; }

private:
    /// The twin has the rules of Linux 6.1 and of 6.12, and takes the nearer.
    std::string step_wise() const {
        const std::vector<std::string> numbers = split(board_.kernel_release + ".", '.');
        const std::pair version{leading_number(numbers[0]).value_or(0), leading_number(numbers[1]).value_or(0)};
        return version >= std::pair{6.0, 7.0} ? "step_wise_6_12" : "step_wise";
    }

    Node delay(const char* property, const char* otherwise) const {
        const Cells cells = read_cells(tree_ / property);
        return cells.empty() ? guessed(otherwise) : probed(to_text(milliseconds(cells[0])));
    }

    std::optional<Cooler> cooler_at(const fs::path& link) const {
        const std::vector<double> duties = find_fan_duties(board_);
        if (matches("*fan*", read_attribute(link / "type").value_or("")) && duties.size() > 1)
            return Cooler{"fan", fan_node(board_), duties.size() - 1};
        const std::optional<fs::path> clock = clock_cooled_by(board_.root, link);
        for (const FoundDevice& device : devices_) {
            if (std::error_code absent;
                clock && device.frequencies.size() > 1 && fs::equivalent(*clock, device.clock_folder, absent))
                return Cooler{device.name, device.tree_node, device.frequencies.size() - 1};
        }
        return std::nullopt;
    }

    /// Only the device tree has the range. Without one, Linux may use every state.
    Node states_of(const Cooler& cooler, const Trip& trip) const {
        const auto range = [&](std::size_t least, std::size_t most, auto origin) {
            return list_of({origin(std::to_string(least)), origin(std::to_string(most))});
        };
        const Cells own = read_cells(cooler.tree_node / "phandle");
        for (const fs::path& node : find_paths(tree_, {"trips/*"})) {
            const Cells millidegrees{static_cast<std::uint32_t>(std::lround(trip.temperature.value() * 1000))};
            if (own.empty() || read_cells(node / "temperature") != millidegrees) continue;
            for (const fs::path& map : find_paths(tree_, {"cooling-maps/*"})) {
                const Cells cells = read_cells(map / "trip") == read_cells(node / "phandle")
                                        ? read_cells(map / "cooling-device")
                                        : Cells{};
                for (std::size_t i = 0; i + 2 < cells.size(); i += 3) {
                    if (cells[i] != own[0]) continue;
                    const std::size_t least =
                        cells[i + 1] == UINT32_MAX ? 0 : std::min<std::size_t>(cells[i + 1], cooler.last_state);
                    return range(least, std::clamp<std::size_t>(cells[i + 2], least, cooler.last_state), probed);
                }
            }
        }
        return range(0, cooler.last_state, guessed);
    }

    /// Empty if it does nothing.
    Node read_trip(const Trip& trip, const std::string& own, bool allocates) {
        const std::vector<fs::path> bindings = find_paths(zone_, {"cdev*_trip_point"});
        Node states = Node::map();
        for (const fs::path& binding : bindings) {
            if (read_number(binding) != trip.number) continue;
            const auto cooler = cooler_at(zone_ / replace_all(binding.filename(), "_trip_point", ""));
            if (!cooler) continue;
            states.put(cooler->name, states_of(*cooler, trip));
            if (cooler->name != "fan") cooled_.insert(cooler->name);
        }
        Node entry = Node::map();
        if (!states.children.empty()) entry.put("states", std::move(states));
        if (trip.type == "critical") entry.put("critical", Node::scalar("true"));
        if (trip.type == "passive" && entry.children.empty()) {
            if (allocates) entry.put("passive", Node::scalar("true"));
            // A kernel that hides its bindings is taken to throttle the device under the sensor.
            if (!allocates && bindings.empty() && !own.empty()) entry.put("throttle", names_node({own}));
        }
        if (entry.children.empty()) return entry;
        entry.put("temperature", probed(to_text(trip.temperature)));
        entry.put("hysteresis", probed(to_text(trip.hysteresis)));
        return entry;
    }

    const Board& board_;
    const std::vector<FoundDevice>& devices_;
    fs::path zone_;
    fs::path tree_;
    std::set<std::string> cooled_;
};

/// The device that a sensor lies on, judged by the words in its name. Empty if they tell nothing.
std::string device_under(const std::string& sensor, const std::vector<FoundDevice>& devices) {
    std::string fastest;
    for (const FoundDevice& device : devices) {
        if (device.name == sensor) return sensor;
        if (device.kind == DeviceKind::cpu) fastest = device.name;
    }
    // Rockchip numbers its big clusters, and Qualcomm its cores or, in cpu-0-3-usr, first the slow and the fast ones.
    for (const FoundDevice& device : devices) {
        const auto is_own = [&](int cpu) { return matches(fmt::format("cpu{}-*-thermal", cpu), sensor); };
        if (device.kind != DeviceKind::cpu) continue;
        if ((device.name == "big-b" && matches("bigcore1*", sensor)) || matches("cpu-0-*", sensor) ||
            std::any_of(device.cpus.begin(), device.cpus.end(), is_own))
            return device.name;
    }
    for (const FoundDevice& device : devices) {
        if (device.kind != DeviceKind::memory && matches("*" + device.name + "*", sensor)) return device.name;
    }
    const auto words = {"*cpu*", "*core*", "*clus*", "k10temp", "x86_pkg*"};
    return std::any_of(words.begin(), words.end(), [&](const char* word) { return matches(word, sensor); }) ? fastest
                                                                                                            : "";
}

}  // namespace

std::vector<double> find_fan_duties(const Board& board) {
    std::vector<double> duties;
    const fs::path fan = fan_node(board);
    if (fan.empty()) return duties;
    for (const std::uint32_t level : read_cells(fan / "cooling-levels")) duties.push_back(std::min(level / 255.0, 1.0));
    return duties;
}

std::vector<FoundZone> find_zones(const Rig& rig, const std::vector<FoundDevice>& devices) {
    std::vector<FoundZone> zones;
    for (const Sensors::Channel& channel : rig.sensors.channels()) {
        const std::string& name = channel.name;
        if (channel.signal.kind != ChannelKind::temperature || matches("*[!a-z0-9_-]*", name)) continue;
        FoundZone found{name, device_under(name, devices), Node::map()};
        if (const fs::path folder = fs::path{channel.signal.source}.parent_path();
            matches("thermal_zone*", folder.filename())) {
            ZoneReader reader{rig.board, devices, folder};
            found.zone = reader.read(name, found.device);
            if (reader.cooled_devices().size() == 1 && !found.device.empty())
                found.device = *reader.cooled_devices().begin();
            const bool is_on_chip = !found.device.empty() || matches("*soc*", name) || matches("*package*", name);
            if (!is_on_chip && reader.cooled_devices().empty()) continue;
        } else if (found.device.empty()) {
            continue;
        }
        zones.push_back(std::move(found));
    }
    std::stable_partition(zones.begin(), zones.end(),
                          [](const FoundZone& found) { return !found.zone.children.empty(); });
    zones.resize(std::min(zones.size(), most_sensors));
    return zones;
}

}  // namespace soctwin::bridge
