#include "hw-bridge/commands/flags.hpp"

#include "common/console/program.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

using FlagKind = Option::Kind;

/// "a=1,b=2,3" holds two pairs: a comma starts one only if an equals sign follows.
std::vector<std::string> pairs_in(const std::string& text) {
    std::vector<std::string> pairs;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(',', start), text.size());
        const std::string piece = text.substr(start, end - start);
        if (pairs.empty() || piece.find('=') != std::string::npos) {
            pairs.push_back(piece);
        } else {
            pairs.back() += "," + piece;
        }
    }
    return pairs;
}

/// Hands over each NAME=VALUE that followed `flag`. `form` is for the message about one that is not.
void read_pairs(const Arguments& flags, const std::string& flag, const std::string& form,
                const std::function<void(const std::string&, const yaml::Value&)>& read) {
    for (const std::string& text : flags.values(flag)) {
        for (const std::string& pair : pairs_in(text)) {
            const std::size_t equals = pair.find('=');
            const yaml::Node value = yaml::typed_scalar(pair.substr(equals + 1), flag + " " + pair);
            if (equals == std::string::npos || equals == 0 || value.text.empty())
                throw InputError{value.place, "expected " + form};
            read(std::string{trim(pair.substr(0, equals))}, yaml::Value{value});
        }
    }
}

}  // namespace

Option sysroot_flag() {
    return {"--sysroot", FlagKind::value, "DIR", "Use a copy of a board's sys/ and proc/ in place of this machine's"};
}

Option platform_flag() {
    return {"--platform", FlagKind::value, "P", "A bundled platform or a file, whose device names to use"};
}

Option channel_flag() {
    return {"--channel", FlagKind::values, "KIND/NAME=NEW",
            "Rename a channel, or leave it out with none: temperature/tmu1=big1"};
}

Option stop_at_flag() {
    return {"--stop-at", FlagKind::value, "TEMPERATURE",
            "Stop the load when a sensor reads this (105C, or less if the board shuts down sooner)"};
}

std::vector<Option> sensor_flags() {
    return {sysroot_flag(),
            {"--meter", FlagKind::value, "COMMAND",
             "A shell command that prints the board's power in watts, a number a line"},
            {"--counters", FlagKind::value, "EVENTS", "CPU events to count, and gpu for a Mali's: 0x11,big:0x1b,gpu"},
            channel_flag()};
}

std::vector<Option> sampling_flags() {
    return {{"--period", FlagKind::value, "TIME", "Between samples (100ms)"},
            stop_at_flag(),
            {"--host-cpus", FlagKind::value, "CORES", "Keep the bridge's own threads on these cores: 0-3"}};
}

std::vector<Option> mapping_flags() {
    return {{"--map", FlagKind::values, "DEVICE=OPENCL",
             "The OpenCL device, by index or name, of a platform's device: big=0,gpu=1"},
            {"--cpus", FlagKind::values, "DEVICE=CORES", "The cores of a CPU device, or of a GPU's host thread: 0=4-7"},
            {"--keep-clocks", FlagKind::flag, "", "Leave the clocks and governors as they are"}};
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
    std::vector<Option> all;
    for (const std::vector<Option>& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

void read_flag(const Arguments& flags, const std::string& flag, const std::function<void(const yaml::Value&)>& read) {
    if (const auto text = flags.value(flag)) read(yaml::Value{yaml::typed_scalar(*text, flag + " " + *text)});
}

RigOptions read_rig_flags(const Arguments& flags, RigOptions options) {
    options.notify = cli::warn;
    options.root = flags.value("--sysroot").value_or(options.root);
    options.sensors.meter = flags.value("--meter").value_or(options.sensors.meter);
    options.keeps_clocks = flags.has("--keep-clocks");
    if (const auto events = flags.value("--counters")) options.sensors.counters = split(*events, ',');
    read_flag(flags, "--period",
              [&](const yaml::Value& value) { options.sensors.period = value.quantity<Seconds>(sampling_periods); });
    read_flag(flags, "--stop-at",
              [&](const yaml::Value& value) { options.stop_at = value.quantity<Celsius>(stop_temperatures); });
    read_flag(flags, "--host-cpus", [&](const yaml::Value& value) { options.host_cpus = read_cpu_list(value); });
    read_pairs(flags, "--channel", "KIND/NAME=NEW", [&](const std::string& pattern, const yaml::Value& name) {
        if (pattern.find('/') == std::string::npos) name.fail("expected KIND/NAME=NEW, like temperature/tmu1=big1");
        options.channel_names.push_back({pattern, name.text()});
    });
    read_pairs(flags, "--map", "DEVICE=OPENCL, like big=0", [&](const std::string& device, const yaml::Value& word) {
        options.mapping.opencl[device] = word.text();
    });
    read_pairs(flags, "--cpus", "DEVICE=CORES, like big=4-7", [&](const std::string& device, const yaml::Value& cpus) {
        options.mapping.cpus[device] = read_cpu_list(cpus);
    });
    return options;
}

PlatformMap read_platform_flag(const Arguments& flags) {
    const auto name = flags.value("--platform");
    return name ? read_platform_map(load_platform_document(*name, Place{printable("--platform " + *name)}))
                : PlatformMap{};
}

}  // namespace soctwin::bridge
