#include "hw-bridge/session/clock_requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

/// A table may say 543000000 Hz or 542999999.
constexpr Hertz same_frequency = megahertz(0.5);

Hertz offered(Hertz wanted, const std::vector<Hertz>& table, const Place& place, const std::string& owner) {
    const auto above = std::lower_bound(table.begin(), table.end(), wanted - same_frequency);
    if (table.empty()) return wanted;
    if (above != table.end() && *above <= wanted + same_frequency) return *above;
    std::vector<std::string> nearest;
    if (above != table.begin()) nearest.push_back(megahertz_text(above[-1]));
    if (above != table.end()) nearest.push_back(megahertz_text(*above));
    throw InputError{place, fmt::format("{} has no operating point at {}; the nearest: {}", owner,
                                        megahertz_text(wanted), join(nearest, " and "))};
}

}  // namespace

std::string megahertz_text(Hertz frequency) { return fmt::format("{:g} MHz", in_megahertz(frequency)); }

ClockRequests read_clock_requests(const yaml::Fields& fields, const PlatformMap& platform) {
    ClockRequests requests;
    for (const std::string key : {"governor", "frequency"}) {
        for (const yaml::Value& entry : fields.entries(key)) {
            const MappedDevice* device =
                platform.is_empty() ? nullptr : &platform.devices[entry.key_among(platform.names(), "device")];
            ClockRequest& request = requests[device != nullptr ? device->clock : entry.key()];
            request.place = entry.place();
            if (key == "governor") {
                request.governor = entry.text();
                continue;
            }
            Hertz frequency = entry.quantity<Hertz>(yaml::positive);
            if (device != nullptr)
                frequency = offered(frequency, device->frequencies, entry.place(), quote(device->name));
            if (request.frequency.value_or(frequency) != frequency)
                entry.fail("another device on this clock has another frequency; set one");
            request.frequency = frequency;
        }
    }
    return requests;
}

std::vector<Hertz> common_points(const MappedDevice& device, const ClockControl& clock) {
    std::vector<Hertz> common;
    const std::vector<Hertz> boards = clock.known_points();
    for (const Hertz frequency : device.frequencies) {
        const auto above = std::lower_bound(boards.begin(), boards.end(), frequency - same_frequency);
        if (above != boards.end() && *above <= frequency + same_frequency) common.push_back(frequency);
    }
    return common;
}

void add_top_clocks(ClockRequests& requests, const std::vector<std::string>& devices, const PlatformMap& platform,
                    const Clocks& clocks, bool skips_locked) {
    for (const MappedDevice& device : platform.devices) {
        const bool is_working = device.kind == "memory" || std::count(devices.begin(), devices.end(), device.name) > 0;
        if (!is_working || device.frequencies.empty() || clocks.count(device.clock) == 0) continue;
        const ClockControl& clock = *clocks.at(device.clock);
        if ((skips_locked || device.kind == "memory") && !clock.is_writable()) continue;
        std::optional<Hertz> top;
        for (const Hertz frequency : clock.known_points()) {
            if (frequency <= device.frequencies.back() + same_frequency) top = frequency;
        }
        if (top && !requests[device.clock].frequency) requests[device.clock].frequency = top;
    }
}

ClockRequests checked(ClockRequests requests, const PlatformMap& platform, const Clocks& clocks) {
    for (const MappedDevice& device : platform.devices) {
        if (device.frequencies.size() == 1 && clocks.count(device.clock) == 0) requests.erase(device.clock);
    }
    for (auto& [name, request] : requests) {
        if (clocks.count(name) == 0) {
            std::vector<std::string> names;
            for (const auto& clock : clocks) names.push_back(clock.first);
            throw InputError{
                request.place,
                fmt::format("this machine has no clock {} that can be set ({}); leave it out, or pass --keep-clocks",
                            quote(name), names.empty() ? "it has none" : "it has " + join(names))};
        }
        if (!request.frequency) continue;
        request.frequency =
            offered(*request.frequency, clocks.at(name)->frequencies(), request.place, "this board's " + quote(name));
    }
    return requests;
}

void apply(const ClockRequests& requests, const Clocks& clocks, Settings& settings) {
    for (const auto& [name, request] : requests) {
        const ClockControl& clock = *clocks.at(name);
        try {
            // Held at a ceiling, the performance governor is a pin, which also works on kernels that lack it.
            if (request.frequency && request.governor.value_or("performance") == "performance") {
                clock.pin(settings, *request.frequency);
            } else {
                clock.govern(settings, *request.governor, request.frequency);
            }
        } catch (const InputError& error) {
            throw InputError{request.place, error.what()};
        }
    }
}

}  // namespace soctwin::bridge
