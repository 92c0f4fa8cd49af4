#include "common/console/scenario_flags.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using yaml::Node;

/// "big=0.6,gpu=0.4" as a map.
Node read_pairs(const std::string& flag, const std::string& text, std::string_view example) {
    Node map = Node::map();
    map.place = Place::typed(printable(flag + " " + text));
    for (const std::string& pair : split(text, ',')) {
        const std::vector<std::string> sides = split(pair, '=');
        if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
            throw InputError{map.place,
                             fmt::format("{} is not {}; write it like {} {}", quote(pair),
                                         flag == "--mapping" ? "LAYER=DEVICE" : "DEVICE=VALUE", flag, example)};
        }
        if (map.find(sides[0]) != nullptr) {
            throw InputError{map.place, fmt::format("{} is named twice; keep one", quote(sides[0]))};
        }
        map.put(sides[0], yaml::typed_scalar(sides[1], fmt::format("{} {}", flag, pair)));
    }
    return map;
}

/// One override below `key` for each device of the map.
std::vector<Override> per_device(const std::string& key, const Node& values) {
    std::vector<Override> overrides;
    for (const Node& value : values.children) overrides.push_back({key + "." + value.key, value});
    return overrides;
}

Override device_list(const std::string& text, const std::string& argument) {
    Node list = Node::list();
    list.place = Place::typed(printable(argument));
    for (const std::string& name : split(text, ',')) list.children.push_back(yaml::typed_scalar(name, argument));
    return {"devices", std::move(list)};
}

/// For one of the flags that take a value.
std::vector<Override> overrides_of(const std::string& flag, const std::string& text) {
    const std::string argument = flag + " " + text;
    if (flag == "--set") return {parse_override(text)};
    if (flag == "--freq") return per_device("frequency", read_pairs(flag, text, "big=1500MHz,gpu=600MHz"));
    if (flag == "--governor") return per_device("governor", read_pairs(flag, text, "big=powersave"));
    if (flag == "--mapping") return {{"mapping", read_pairs(flag, text, "conv1=npu,fc6=big")}};
    if (flag == "--devices") return {device_list(text, argument)};
    if (flag == "--split" && text.find('=') != std::string::npos) {
        return {{"split", read_pairs(flag, text, "big=0.6,gpu=0.4")}};
    }
    // The others give one name to the key that they are called after.
    return {text_override(flag.substr(2), text, argument)};
}

}  // namespace

std::vector<Option> scenario_options() {
    using Kind = Option::Kind;
    return {
        {"--platform", Kind::value, "P", "A bundled platform or a file, in place of the scenario's"},
        {"--workload", Kind::value, "W", "A bundled workload or a file, in place of the scenario's"},
        {"--split", Kind::value, "SHARES", "big=0.6,gpu=0.4, or balanced, dynamic or guided"},
        {"--devices", Kind::value, "NAMES", "The devices that balanced, dynamic and guided use: little,big,gpu"},
        {"--mapping", Kind::value, "LAYERS", "A network's device from each of these layers on: conv1=npu,fc6=big"},
        {"--freq", Kind::values, "CLOCKS", "big=1500MHz,gpu=600MHz"},
        {"--governor", Kind::values, "NAMES", "big=powersave"},
        {"--duration", Kind::value, "TIME", "Repeat the workload for that long, like 30min"},
        {"--no-throttle", Kind::flag, "", "Ignore the thermal trips that cap clocks or shut down"},
        {"--set", Kind::values, "KEY=VALUE", "Any scenario key; platform.KEY and workload.KEY reach inside those"},
    };
}

Overrides read_overrides(const Arguments& arguments) {
    std::vector<Override> all;
    const auto add = [&](const std::vector<Override>& more) { all.insert(all.end(), more.begin(), more.end()); };
    for (const Option& option : scenario_options()) {
        const std::string& flag = option.names;
        if (flag != "--no-throttle") {
            for (const std::string& text : arguments.values(flag))
                add(written_as({flag, text}, overrides_of(flag, text)));
        } else if (arguments.has(flag)) {
            add(written_as({flag}, {text_override("throttle", "false", flag)}));
        }
    }
    return Overrides{std::move(all)};
}

}  // namespace soctwin
