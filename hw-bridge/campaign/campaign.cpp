#include "hw-bridge/campaign/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "common/hash.hpp"
#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

constexpr std::size_t longest_name = 150;

struct Variant {
    Node node;
    std::string name;
    std::uint64_t round = 1;
};

/// A name that any file system takes, and that cannot lead out of the campaign's folder.
std::string folder_name(const std::string& text) {
    std::string name;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain = std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || letter == '-';
        if (is_plain || (letter == '.' && !name.empty())) name += letter;
        if (letter == ',' || letter == '/') name += '+';
    }
    return name;
}

std::string fingerprint_of(const std::string& text) { return fmt::format("{:016x}", stable_hash(text)); }

/// The board's own operating points or, away from the board, the platform's.
std::vector<Node> all_frequencies(const yaml::Value& axis, const CampaignFile& file, const Board& board) {
    const std::string name = axis.key().substr(axis.key().find('.') + 1);
    const MappedDevice* device = file.platform.find(name);
    const Clocks clocks = find_clocks(board);
    const auto clock = clocks.find(device != nullptr ? device->clock : name);
    std::vector<Hertz> frequencies;
    if (clock != clocks.end())
        frequencies = device != nullptr ? common_points(*device, *clock->second) : clock->second->known_points();
    if (device != nullptr && frequencies.empty()) frequencies = device->frequencies;
    if (!starts_with(axis.key(), "frequency.") || frequencies.empty()) {
        axis.fail("'all' needs frequency.DEVICE with a clock of the board or the platform; list the values");
    }
    std::vector<Node> values;
    for (const Hertz frequency : frequencies) {
        values.push_back(Node::scalar(megahertz_text(frequency)));
        values.back().place = axis.place();
    }
    return values;
}

std::vector<Variant> vary(const std::vector<Variant>& variants, const yaml::Value& axis,
                          const std::vector<Node>& values) {
    if (variants.size() * values.size() > most_experiments) {
        axis.fail(fmt::format("this makes more than the limit of {} experiments; vary less", most_experiments));
    }
    std::vector<Variant> varied;
    for (const Variant& variant : variants) {
        for (const Node& value : values) {
            Variant& added =
                varied.emplace_back(Variant{variant.node, variant.name + "-" + folder_name(yaml::emit_line(value))});
            yaml::set_path(added.node, axis.key(), value);
        }
    }
    return varied;
}

std::vector<Variant> variants_of(const yaml::Value& written, const CampaignFile& file, const Board& board) {
    written.entries();
    Node node = Node::map();
    if (const auto defaults = yaml::Fields{yaml::Value{file.document}}.optional("defaults")) {
        defaults->entries();
        node = defaults->node();
    }
    yaml::merge(node, written.node());
    node.place = written.place();
    const yaml::Fields fields{yaml::Value{node, written.path()}};
    std::vector<Variant> variants{{node, folder_name(fields.required("name").text())}};
    if (variants[0].name.empty()) fields.required("name").fail("the name becomes a folder's; use letters and digits");
    variants[0].node.erase("each");
    variants[0].node.erase("repeats");
    for (const yaml::Value& axis : fields.entries("each")) {
        const bool is_all = axis.is_scalar() && axis.text() == "all";
        std::vector<Node> values = is_all ? all_frequencies(axis, file, board) : std::vector<Node>{};
        for (const yaml::Value& value : is_all ? std::vector<yaml::Value>{} : axis.one_or_more())
            values.push_back(value.node());
        variants = vary(variants, axis, values);
    }
    const auto repeats = fields.optional("repeats");
    const std::uint64_t count = repeats ? repeats->whole(1, most_experiments / variants.size()) : 1;
    if (count == 1) return variants;
    // Each round covers all variants, so that drift does not fall on one of them.
    std::vector<Variant> rounds;
    for (std::uint64_t round = 1; round <= count; ++round) {
        for (const Variant& variant : variants)
            rounds.push_back({variant.node, fmt::format("{}-r{}", variant.name, round), round});
    }
    return rounds;
}

}  // namespace

CampaignFile load_campaign(const std::string& name_or_path, const std::optional<std::string>& platform) {
    CampaignFile file{yaml::load_extended(locate(campaign_folder, name_or_path), campaign_folder), Node::map(), {}, {}};
    const yaml::Fields fields = yaml::Value{file.document}.fields({"description", "platform", "period", "stop_at",
                                                                   "host_cpus", "meter", "counters", "order", "budget",
                                                                   "captures", "left_out", "defaults", "experiments"});
    if (platform) {
        file.platform_document = load_platform_document(*platform, Place{printable("--platform " + *platform)});
    } else if (const auto named = fields.optional("platform")) {
        file.platform_document = named->is_map() ? yaml::resolve_extends(named->node(), platform_folder)
                                                 : load_platform_document(named->text(), named->place());
    }
    file.platform = read_platform_map(file.platform_document);
    file.rig.skips_locked_clocks = fields.optional("budget").has_value();
    fields.read("period", file.rig.sensors.period, sampling_periods);
    if (const auto limit = fields.optional("stop_at")) file.rig.stop_at = limit->quantity<Celsius>(stop_temperatures);
    fields.read("meter", file.rig.sensors.meter);
    if (const auto cpus = fields.optional("host_cpus")) file.rig.host_cpus = read_cpu_list(*cpus);
    if (const auto counters = fields.optional("counters")) {
        for (const yaml::Value& event : counters->one_or_more()) file.rig.sensors.counters.push_back(event.text());
    }
    return file;
}

std::vector<Experiment> read_experiments(const CampaignFile& file, const Board& board) {
    std::vector<Experiment> experiments;
    std::set<std::string> names;
    for (const yaml::Value& written : yaml::Fields{yaml::Value{file.document}}.required("experiments").one_or_more()) {
        const std::vector<Variant> variants = variants_of(written, file, board);
        if (experiments.size() + variants.size() > most_experiments) {
            written.fail(fmt::format("the campaign passes the limit of {} experiments; split it", most_experiments));
        }
        for (const Variant& variant : variants) {
            if (variant.name.size() > longest_name || !names.insert(lower_case(variant.name)).second) {
                written.fail(fmt::format("the capture's name {} is taken or too long; give another 'name'",
                                         quote(variant.name)));
            }
            Experiment& experiment =
                experiments.emplace_back(read_experiment(yaml::Value{variant.node, written.path()}, file, board));
            experiment.name = variant.name;
            experiment.round = variant.round;
            experiment.fingerprint = fingerprint_of(yaml::emit_line(variant.node));
        }
    }
    const auto order = yaml::Fields{yaml::Value{file.document}}.optional("order");
    if (order && order->one_of({"listed", "rounds"}, "order") == 1) {
        std::stable_sort(experiments.begin(), experiments.end(),
                         [](const Experiment& a, const Experiment& b) { return a.round < b.round; });
    }
    return experiments;
}

}  // namespace soctwin::bridge
