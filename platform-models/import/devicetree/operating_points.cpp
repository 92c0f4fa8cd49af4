#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/text/strings.hpp"
#include "platform-models/import/devicetree/parts.hpp"

namespace soctwin::devicetree {
namespace {

constexpr unsigned mask_bits = 32;
constexpr std::uint32_t any_bit = 0xffffffff;
const std::string named_voltage = "opp-microvolt-";

/// What a chip's fuses tell its driver, which picks the points and voltages of a table by them.
struct SpeedBin {
    unsigned number = 0;
    /// Some tables have a second mask, for the chip's market or process.
    std::uint32_t variant = any_bit;
    /// The property that holds this bin's voltages; empty for the plain one.
    std::string voltage;
};

const TreeNode* table_of(const Tree& tree, const Domain& domain) {
    return tree.find(domain.cell("operating-points-v2"));
}

/// The masks of one version of the chip. A point may list several versions, so the shortest list tells.
std::size_t masks_in(const TreeNode& table) {
    std::size_t count = 0;
    for (const TreeNode& point : table.children) {
        const std::size_t own = point.cells("opp-supported-hw").size();
        if (own > 0 && (count == 0 || own < count)) count = own;
    }
    return count;
}

bool has_named_voltage(const TreeNode& point) {
    const auto first = point.properties.lower_bound(named_voltage);
    return first != point.properties.end() && starts_with(first->first, named_voltage);
}

bool is_in_bin(const TreeNode& point, std::size_t masks_per_version, const SpeedBin& bin) {
    if (has_named_voltage(point) && !point.has(bin.voltage) && !point.has("opp-microvolt")) return false;
    const std::vector<std::uint32_t> masks = point.cells("opp-supported-hw");
    if (masks.empty()) return true;
    for (std::size_t at = 0; at + masks_per_version <= masks.size(); at += masks_per_version) {
        const bool has_variant = masks_per_version == 1 || (masks[at + 1] & bin.variant) != 0;
        if ((masks[at] >> bin.number & 1U) != 0 && has_variant) return true;
    }
    return false;
}

/// As in Linux, the first of two points at one frequency stands.
void add_point(std::vector<TreePoint>& points, double hertz, std::optional<std::uint32_t> microvolts,
               bool is_turbo = false) {
    TreePoint point{Hertz{hertz}, {}, is_turbo};
    if (hertz == 0) return;
    if (microvolts.value_or(0) > 0) point.voltage = Volts{*microvolts / 1e6};
    const auto at = std::partition_point(points.begin(), points.end(),
                                         [&](const TreePoint& each) { return each.frequency < point.frequency; });
    if (at == points.end() || at->frequency != point.frequency) points.insert(at, point);
}

std::vector<TreePoint> points_in(const TreeNode& table, const SpeedBin& bin) {
    std::vector<TreePoint> points;
    const std::size_t masks = masks_in(table);
    for (const TreeNode& point : table.children) {
        const std::vector<std::uint32_t> hertz = point.cells("opp-hz");
        if (hertz.size() < 2 || !is_in_bin(point, masks, bin)) continue;
        add_point(points, hertz[0] * 0x1p32 + hertz[1],
                  point.cell(point.has(bin.voltage) ? bin.voltage : "opp-microvolt"), point.has("turbo-mode"));
    }
    return points;
}

/// Every bin that the tables could be read for; none if they are the same for all chips.
std::vector<SpeedBin> bins_of(const std::vector<const TreeNode*>& tables) {
    std::set<std::string> voltages;
    bool lacks_plain_voltage = false;
    std::size_t masks = 0;
    bool has_variants = false;
    for (const TreeNode* table : tables) {
        masks = std::max(masks, masks_in(*table));
        // The second mask of TI's tables has a bit for each speed that the chip reaches, and not one for the chip.
        has_variants |= masks_in(*table) > 1 && table->text("compatible") != "operating-points-v2-ti-cpu";
        for (const TreeNode& point : table->children) {
            lacks_plain_voltage |= has_named_voltage(point) && !point.has("opp-microvolt");
            for (const auto& property : point.properties) {
                if (starts_with(property.first, named_voltage)) voltages.insert(property.first);
            }
        }
    }
    const auto voltage_of = [&](unsigned number) -> std::string {
        // Krait's names go on, like "speed0-pvs1-v0".
        const std::string name = fmt::format("{}speed{}", named_voltage, number);
        const auto found = voltages.lower_bound(name);
        return found != voltages.end() && (*found == name || starts_with(*found, name + "-")) ? *found : "";
    };
    bool has_numbered_voltages = false;
    for (unsigned number = 0; number < mask_bits; ++number) has_numbered_voltages |= !voltage_of(number).empty();
    const std::string other_voltage = lacks_plain_voltage && !has_numbered_voltages ? *voltages.begin() : "";
    if (masks == 0 && !has_numbered_voltages)
        return other_voltage.empty() ? std::vector<SpeedBin>{} : std::vector<SpeedBin>{{0, any_bit, other_voltage}};

    std::vector<SpeedBin> bins;
    for (unsigned number = 0; number < mask_bits; ++number) {
        const std::string voltage = has_numbered_voltages ? voltage_of(number) : other_voltage;
        if (voltage.empty() && (masks == 0 || lacks_plain_voltage)) continue;
        for (unsigned variant = 0; variant < (has_variants ? mask_bits : 1); ++variant)
            bins.push_back({number, has_variants ? 1U << variant : any_bit, voltage});
    }
    return bins;
}

/// A bin's frequencies and voltages in all the tables; empty if it has none in one of them.
std::vector<std::pair<Hertz, std::optional<Volts>>> content_of(const std::vector<const TreeNode*>& tables,
                                                               const SpeedBin& bin) {
    std::vector<std::pair<Hertz, std::optional<Volts>>> content;
    for (const TreeNode* table : tables) {
        const std::vector<TreePoint> points = points_in(*table, bin);
        if (points.empty()) return {};
        for (const TreePoint& point : points) content.emplace_back(point.frequency, point.voltage);
    }
    return content;
}

/// One bin for all of a chip's tables of one kind: the one asked for, or else the first with the most points.
std::optional<SpeedBin> choose_bin(const Tree& tree, const std::vector<const TreeNode*>& tables,
                                   std::optional<unsigned> wanted, std::string& description) {
    std::optional<SpeedBin> chosen;
    std::size_t most_points = 0;
    std::set<std::vector<std::pair<Hertz, std::optional<Volts>>>> seen;
    std::set<unsigned> distinct;
    for (const SpeedBin& bin : bins_of(tables)) {
        const auto content = content_of(tables, bin);
        if (content.empty()) continue;
        if (seen.insert(content).second) distinct.insert(bin.number);
        if (content.size() <= most_points || wanted.value_or(bin.number) != bin.number) continue;
        most_points = content.size();
        chosen = bin;
    }
    const std::string numbers = fmt::format("{}", fmt::join(distinct, ", "));
    if (wanted && !chosen) {
        tree.fail(tree.root(), distinct.empty()
                                   ? "the CPUs' operating points have no speed bins; drop --speed-bin"
                                   : fmt::format("the CPUs have no speed bin {}; choose among {}", *wanted, numbers));
    }
    if (!chosen) return std::nullopt;
    description = fmt::format("speed bin {}", chosen->number);
    if (!chosen->voltage.empty()) description += ", with " + printable(chosen->voltage);
    if (!wanted && distinct.size() > 1)
        description += fmt::format("; the chip's fuses choose among the bins {}", numbers);
    return chosen;
}

/// cpufreq keeps these for its boost, which is off until it is asked for. devfreq uses them like any other.
void leave_out_turbo_points(Domain& cluster, Import& import) {
    const auto turbo = std::stable_partition(cluster.points.begin(), cluster.points.end(),
                                             [](const TreePoint& point) { return !point.is_turbo; });
    if (turbo == cluster.points.begin()) return;
    for (auto point = turbo; point != cluster.points.end(); ++point) {
        import.left_out.push_back(
            fmt::format("the CPUs' turbo point at {}: Linux uses it only with boost on", exact_text(point->frequency)));
    }
    cluster.points.erase(turbo, cluster.points.end());
}

void read_points(const Tree& tree, Domain& domain, const SpeedBin& bin) {
    std::optional<std::uint32_t> latency_ns = domain.cell("clock-latency");
    if (const TreeNode* table = table_of(tree, domain)) {
        domain.points = points_in(*table, bin);
        for (const TreeNode& point : table->children) latency_ns = std::max(latency_ns, point.cell("clock-latency-ns"));
    } else {
        const std::vector<std::uint32_t> pairs = domain.cells("operating-points");
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) add_point(domain.points, pairs[i] * 1e3, pairs[i + 1]);
    }
    if (latency_ns) domain.switch_delay = Seconds{*latency_ns / 1e9};
}

}  // namespace

void read_operating_points(const Tree& tree, std::vector<Domain>& domains, std::optional<unsigned> speed_bin,
                           Import& import) {
    std::vector<const TreeNode*> tables;
    for (const Domain& domain : domains) {
        const TreeNode* table = table_of(tree, domain);
        const auto has_frequency = [](const TreeNode& point) { return point.has("opp-hz"); };
        if (table != nullptr && std::any_of(table->children.begin(), table->children.end(), has_frequency))
            tables.push_back(table);
    }
    std::string description;
    const SpeedBin bin = choose_bin(tree, tables, speed_bin, description).value_or(SpeedBin{});
    for (Domain& domain : domains) {
        read_points(tree, domain, bin);
        if (!domain.points.empty()) domain.speed_bin = description;
        if (domain.kind == DeviceKind::cpu) leave_out_turbo_points(domain, import);
    }
}

}  // namespace soctwin::devicetree
