#include "hw-bridge/probes/board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text/strings.hpp"
#include "common/yaml/load.hpp"
#include "hw-bridge/probes/clusters.hpp"
#include "hw-bridge/probes/kernel_devices.hpp"

namespace soctwin::bridge {
namespace {

void add_known_hints(const Board& board, BoardHints& hints) {
    const yaml::Node known = yaml::parse(known_boards_text(), "known_boards.yaml");
    for (const yaml::Value& entry : yaml::Value{known}.items()) {
        const yaml::Fields fields = entry.fields({"model", "paths", "platform", "clusters", "channels"});
        std::vector<std::string> patterns;
        if (const auto paths = fields.optional("paths")) {
            for (const yaml::Value& path : paths->items()) patterns.push_back(path.text());
        }
        if (!matches(fields.required("model").text(), board.model) && find_paths(board.root, patterns).empty())
            continue;
        hints.read_rules(fields);
        if (hints.soc.empty()) fields.read("platform", hints.soc);
        if (!hints.clusters.empty()) continue;
        for (const yaml::Value& cpus : fields.entries("clusters"))
            hints.clusters.push_back({cpus.key(), read_cpu_list(cpus)});
    }
}

std::string trips_of(const fs::path& zone) {
    std::vector<std::string> texts;
    for (const Trip& trip : read_trips(zone))
        texts.push_back(fmt::format("{:g} C {}", trip.temperature.value(), trip.type));
    return join(texts);
}

}  // namespace

void BoardHints::read_rules(const yaml::Fields& fields) {
    for (const yaml::Value& rule : fields.entries("channels")) {
        if (rule.key().find('/') == std::string::npos) {
            rule.fail("the key must be KIND/NAME, such as temperature/tmu1; 'soctwin-bridge probe' lists the names");
        }
        rules.push_back({rule.key(), rule.text()});
    }
}

CpuList read_cpu_list(const yaml::Value& value) {
    std::vector<std::string> pieces;
    for (const yaml::Value& piece : value.one_or_more()) pieces.push_back(piece.text());
    try {
        return parse_cpu_list(join(pieces, ","));
    } catch (const InputError& error) {
        value.fail(error.what());
    }
}

std::optional<std::string> Board::name_for(ChannelKind kind, const std::string& kernels_name) const {
    for (const NameRule& rule : rules) {
        if (matches(rule.pattern, fmt::format("{}/{}", name_of(kind), kernels_name))) return rule.name;
    }
    return std::nullopt;
}

std::string Board::core_name(int cpu) const {
    for (const Cluster& cluster : clusters) {
        const auto found = std::find(cluster.cpus.begin(), cluster.cpus.end(), cpu);
        if (found != cluster.cpus.end()) return cluster.name + std::to_string(found - cluster.cpus.begin());
    }
    return fmt::format("core{}", cpu);
}

std::string Board::cluster_of(const std::string& core) const {
    for (const Cluster& cluster : clusters) {
        const auto is_it = [&](int cpu) { return core_name(cpu) == core; };
        if (std::any_of(cluster.cpus.begin(), cluster.cpus.end(), is_it)) return cluster.name;
    }
    return core;
}

Board find_board(const fs::path& root, BoardHints hints) {
    if (std::error_code absent; !fs::is_directory(root, absent)) {
        throw InputError{fmt::format("--sysroot {}: there is no such folder; give one that holds sys/ and proc/",
                                     quote(root.string()))};
    }
    Board board;
    board.root = fs::canonical(root);
    board.model = read_attribute(board.root / "proc/device-tree/model").value_or("");
    board.kernel_release = read_attribute(board.root / "proc/sys/kernel/osrelease").value_or("");
    add_known_hints(board, hints);
    board.rules = std::move(hints.rules);
    board.soc = hints.soc;
    board.clusters = find_clusters(board.root, std::move(hints.clusters));
    return board;
}

std::map<std::string, std::string> board_state(const Board& board) {
    std::map<std::string, std::string> state;
    if (!board.model.empty()) state["board"] = board.model;
    if (!board.kernel_release.empty()) state["kernel_release"] = board.kernel_release;
    for (const Cluster& cluster : board.clusters) {
        if (cluster.policies.empty()) continue;
        if (const auto name = read_attribute(cluster.policies[0] / "scaling_governor"))
            state["governor." + cluster.name] = *name;
    }
    for (const fs::path& zone : find_paths(board.root, {"sys/class/thermal/thermal_zone*"})) {
        const std::string trips = trips_of(zone);
        if (!trips.empty()) state["trips." + read_attribute(zone / "type").value_or(zone.filename())] = trips;
    }
    return state;
}

}  // namespace soctwin::bridge
