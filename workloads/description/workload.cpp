#include "workloads/description/workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "workloads/description/command_reader.hpp"
#include "workloads/description/demand_reader.hpp"
#include "workloads/description/formula.hpp"
#include "workloads/description/network_reader.hpp"
#include "workloads/description/required_group.hpp"
#include "workloads/description/task_graph.hpp"
#include "workloads/description/unused_sizes.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t largest_group = 1U << 20U;
constexpr std::uint64_t largest_default_group = 64;

NdRange read_range(const yaml::Fields& launch, const yaml::Value& global, const Variables& sizes,
                   const std::optional<GroupSize>& required) {
    const std::vector<yaml::Value> extents = global.one_or_more();
    if (extents.size() > 3) global.fail(fmt::format("a range has 1 to 3 dimensions, not {}", extents.size()));
    NdRange range;
    range.dimensions = extents.size();
    double items = 1;
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        range.global.at(d) = read_count(extents[d], sizes, most_work_items);
        items *= static_cast<double>(range.global.at(d));
    }
    if (items > static_cast<double>(most_work_items)) {
        global.fail(fmt::format("the range has {:g} work-items; the limit is {:g}", items,
                                static_cast<double>(most_work_items)));
    }

    const auto local = launch.optional("local");
    if (!local && required) {
        for (std::size_t d = 0; d < required->size(); ++d) {
            if (range.global.at(d) % required->at(d) == 0) continue;
            global.fail(
                fmt::format("the kernel requires work-groups of {} in dimension {}, which does not divide {}; "
                            "give a multiple",
                            required->at(d), d, range.global.at(d)));
        }
        range.local = *required;
        return range;
    }
    if (!local) {
        range.local[0] = default_local_size(range.global[0]);
        return range;
    }
    const std::vector<yaml::Value> shape = local->one_or_more();
    if (shape.size() != range.dimensions) {
        local->fail(
            fmt::format("it has {} dimensions but 'global' has {}; give as many", shape.size(), extents.size()));
    }
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        const std::uint64_t size = range.local.at(d) = read_count(shape[d], sizes, largest_group);
        if (range.global.at(d) % size != 0) {
            shape[d].fail(
                fmt::format("the work-group size {0} does not divide the global size {1}; change one of "
                            "them (the next multiple of {0} is {2})",
                            size, range.global.at(d), (range.global.at(d) / size + 1) * size));
        }
    }
    return range;
}

Launch read_launch(const yaml::Value& value, const Variables& sizes, RequiredGroups& groups,
                   const std::optional<yaml::Value>& other_global = {}) {
    const yaml::Fields fields =
        value.fields({"kernel", "global", "local", "args", "demand", "host_cycles", "source", "options", "offset",
                      "disjoint", "splittable", "profiled_at", "feed_cycles", "sliced"});
    Launch launch;
    launch.kernel = fields.required("kernel").text();
    const std::optional<GroupSize> required = groups.of(fields);
    launch.range = read_range(fields, other_global.value_or(fields.required("global")), sizes, required);
    launch.place = value.place();
    if (required) check_group_size(launch, *required);
    if (const auto demand = fields.optional("demand")) launch.demand = read_demand(*demand, sizes, launch.range);
    if (const auto cycles = fields.optional("host_cycles")) {
        launch.host_cycles = read_formula(*cycles, sizes, yaml::non_negative);
    }
    if (const auto cycles = fields.optional("feed_cycles"))
        launch.feed_cycles = read_formula(*cycles, sizes, yaml::non_negative);
    if (const auto splittable = fields.optional("splittable")) launch.is_splittable = splittable->boolean();
    if (const auto sliced = fields.optional("sliced")) launch.is_sliced = sliced->boolean();
    for (const yaml::Value& size : fields.entries("profiled_at")) {
        const auto now = sizes.find(size.key());
        if (now == sizes.end() || now->second == size.number(yaml::non_negative)) continue;
        size.fail(fmt::format("the demand holds only for {} = {}, not {:g}; run 'soctwin profile' at that size",
                              printable(size.key()), size.text(), now->second));
    }
    return launch;
}

void read_launches(const yaml::Fields& fields, Workload& workload) {
    const std::vector<yaml::Value> launches = fields.required("launches").one_or_more();
    RequiredGroups groups{fields};
    for (const yaml::Value& launch : launches) workload.launches.push_back(read_launch(launch, workload.sizes, groups));
    workload.listed_launches = launches.size();
    if (const auto iterations = fields.optional("iterations"))
        workload.iterations = read_count(*iterations, workload.sizes, most_launches / launches.size());
    if (!fields.optional("commands")) {
        if (const auto data = fields.optional("data"))
            data->fail("it is for 'commands', and there are none; remove it");
        return;
    }
    const auto with_range = [&](std::size_t listed, const yaml::Value& global) {
        if (global.one_or_more().size() != workload.launches[listed].range.dimensions)
            global.fail("give as many numbers as the launch's own 'global' has");
        return read_launch(launches[listed], workload.sizes, groups, global);
    };
    read_commands(fields, with_range, workload);
}

Correction read_factors(const yaml::Fields& fields, Correction correction) {
    constexpr yaml::Range factors{0, 1e6};
    fields.read_fraction("compute", correction.compute, {0, factors.most, true});
    fields.read_fraction("stall", correction.stall, factors);
    fields.read_fraction("traffic", correction.traffic, factors);
    fields.read_fraction("activity", correction.activity, factors);
    fields.read_fraction("overlap", correction.overlap, {0.01, 100});
    return correction;
}

std::string fitted_source(const yaml::Node& node) {
    if (node.provenance.origin == yaml::Origin::fitted) return node.provenance.source;
    for (const yaml::Node& child : node.children) {
        if (std::string source = fitted_source(child); !source.empty()) return source;
    }
    return "";
}

/// Whether release 0.1.0 wrote a correction, which only the text of its `source` shows. In later releases that text is
/// longer: it also names the board or the times that were fitted.
bool was_fitted_by_format_1(std::string_view source) {
    constexpr std::string_view runs = " run(s) with sha256 ";
    constexpr std::size_t checksum_digits = 16;
    const std::size_t at = source.find(runs);
    return source == "OPTiC Table IV" || source == "those of 2DCONV" ||
           (at != source.npos && source.size() == at + runs.size() + checksum_digits);
}

DeviceCorrection read_correction(const yaml::Value& value, const std::vector<Launch>& launches) {
    const yaml::Fields fields = value.fields({"compute", "stall", "traffic", "activity", "overlap", "kernels"});
    DeviceCorrection correction{read_factors(fields, {}), {}};
    correction.is_assumed = value.node().provenance.origin == yaml::Origin::assumed;
    correction.fit = fitted_source(value.node());
    correction.is_of_format_1 =
        was_fitted_by_format_1(correction.is_assumed ? value.node().provenance.source : correction.fit);
    std::vector<std::string> kernels;
    for (const Launch& launch : launches) {
        if (!launch.variant) kernels.push_back(launch.kernel);
    }
    for (const yaml::Value& kernel : fields.entries("kernels")) {
        kernel.key_among(kernels, "kernel");
        correction.kernels[kernel.key()] =
            read_factors(kernel.fields({"compute", "stall", "traffic", "activity", "overlap"}), correction.all);
    }
    return correction;
}

void read_corrections(const yaml::Fields& fields, Workload& workload) {
    for (const yaml::Value& setup : fields.entries("corrections")) {
        Corrections& corrections = workload.corrections[setup.key_as_name()];
        for (const yaml::Value& device : setup.entries()) {
            corrections[device.key_as_name()] = read_correction(device, workload.launches);
        }
    }
    workload.has_stale_corrections = fields.optional("fitted_demand") && workload.corrections.empty();
}

Workload read_network_workload(const yaml::Value& document, Workload workload) {
    const yaml::Fields fields =
        document.fields({"name", "description", "sizes", "network", "inputs", "precision", "iterations", "in_flight",
                         "corrections", "fitted_demand", "calibration", "programs"});
    read_network(fields, workload);
    if (const auto iterations = fields.optional("iterations"))
        workload.iterations = read_count(*iterations, workload.sizes, most_launches / workload.launches.size());
    read_corrections(fields, workload);
    const auto room = fields.optional("in_flight");
    return room ? as_frames(std::move(workload), *room) : workload;
}

/// A lone launch whose work-groups keep to themselves leaves each device's data where it is.
bool may_move_data(const yaml::Fields& workload) {
    const std::vector<yaml::Value> launches = workload.required("launches").one_or_more();
    const auto disjoint = yaml::Fields{launches.front()}.optional("disjoint");
    return workload.optional("buffers") &&
           (launches.size() > 1 || workload.optional("commands") || !disjoint || !disjoint->boolean());
}

}  // namespace

std::uint64_t default_local_size(std::uint64_t global) {
    std::uint64_t size = largest_default_group;
    while (global % size != 0) size /= 2;
    return size;
}

bool Workload::has_kernels() const {
    return std::any_of(launches.begin(), launches.end(), [&](const Launch& launch) { return !graph || launch.origin; });
}

bool Workload::has_layers() const {
    return std::any_of(launches.begin(), launches.end(),
                       [](const Launch& launch) { return launch.layer() != nullptr; });
}

std::vector<double> Workload::listed_runs() const {
    std::vector<double> runs(listed_launches);
    for (std::size_t i = 0; i < launches.size(); ++i) runs[listed_index(i)] += launches[i].runs;
    return runs;
}

bool Workload::has_other_ranges(std::size_t launch) const {
    return std::any_of(launches.begin(), launches.end(), [&](const Launch& other) {
        return other.variant && other.variant->listed == launch && other.range.global != launches[launch].range.global;
    });
}

std::vector<std::string> Workload::gaps() const {
    std::set<std::string> all{incomplete.begin(), incomplete.end()};
    for (const Launch& launch : launches) {
        if (launch.origin) all.insert(launch.origin->incomplete.begin(), launch.origin->incomplete.end());
    }
    return {all.begin(), all.end()};
}

std::optional<std::string> Workload::gap_warning() const {
    const std::vector<std::string> all = gaps();
    if (all.empty()) return std::nullopt;
    return "the workload is incomplete: " + printable(all.front()) +
           (all.size() > 1 ? fmt::format("; and {} more", all.size() - 1) : "");
}

Workload read_workload(const yaml::Value& document) {
    const yaml::Fields fields = document.fields(
        {"name",        "description", "sizes",         "source",     "buffers",   "launches",     "iterations",
         "layout",      "corrections", "fitted_demand", "options",    "reference", "applications", "scheduler",
         "calibration", "waits",       "programs",      "incomplete", "commands",  "data",         "recorded_from",
         "network",     "inputs",      "precision",     "in_flight"});
    Workload workload;
    workload.name = "workload";
    fields.read("name", workload.name);
    fields.read("description", workload.description);
    workload.sizes = read_sizes(fields);
    refuse_unused_sizes(fields);
    if (const auto reasons = fields.optional("incomplete")) {
        for (const yaml::Value& reason : reasons->one_or_more()) workload.incomplete.push_back(reason.text());
    }
    if (const auto words = fields.optional("recorded_from")) {
        for (const yaml::Value& word : words->one_or_more()) workload.recorded_from.push_back(word.text());
    }
    if (const auto layout = fields.optional("layout")) workload.layout = read_layout(*layout);
    if (const auto waits = fields.optional("waits")) {
        if (fields.optional("applications")) waits->fail("a task graph states its waits with 'after'; remove it");
        workload.waits_at_each_launch = waits->one_of({"launch", "iteration"}, "point of waiting") == 0;
    }
    const auto programs = fields.optional("programs");
    if (programs) workload.programs = read_thread_programs(*programs, workload.sizes);
    if (fields.optional("network")) return read_network_workload(document, std::move(workload));
    for (const char* key : {"inputs", "precision", "in_flight"}) {
        if (const auto own = fields.optional(key))
            own->fail(
                "it is for a 'network', and this workload is none; remove it, or give it to a task's own workload");
    }
    if (fields.optional("applications")) {
        read_task_graph(fields, workload);
        return workload;
    }
    if (const auto scheduler = fields.optional("scheduler"))
        scheduler->fail(programs
                            ? "it places the tasks of 'applications'; for threads, set the scenario's 'cpu_scheduler'"
                            : "only 'applications' are scheduled; remove it");
    if (programs && !fields.optional("launches")) {
        if (const auto iterations = fields.optional("iterations"))
            iterations->fail("it repeats 'launches', and there are none; set a program's 'repeat'");
        document.fields({"name", "description", "sizes", "programs"});
        return workload;
    }
    read_launches(fields, workload);
    read_corrections(fields, workload);
    if (may_move_data(fields)) workload.document = std::make_shared<const yaml::Node>(document.node());
    if (const yaml::Node* inferred = yaml::find_path(document.node(), "calibration.inferred"))
        workload.is_inferred = yaml::Value{*inferred, "calibration.inferred"}.boolean();
    return workload;
}

void for_each_path(yaml::Node& workload, const std::function<void(yaml::Node&)>& visit) {
    if ((workload.key == "source" || workload.key == "file" || workload.key == "network") &&
        workload.kind == yaml::Node::Kind::scalar)
        visit(workload);
    if (workload.key == "sizes") return;
    for (yaml::Node& child : workload.children) for_each_path(child, visit);
}

Workload load_workload(const std::string& name_or_path) {
    const yaml::Node document = load_workload_document(name_or_path);
    return read_workload(yaml::Value{document});
}

}  // namespace soctwin
