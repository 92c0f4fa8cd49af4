#include <cmath>

#include "common/scenario_document.hpp"
#include "common/text/expression.hpp"
#include "common/text/quantity_text.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "platform-models/import/devicetree/import.hpp"
#include "platform-models/import/hotspot/files.hpp"
#include "sim/sweep/sweep_plan.hpp"
#include "tests/fuzz/targets.hpp"
#include "workloads/coherence/footprint.hpp"
#include "workloads/description/source_outline.hpp"

namespace soctwin::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> filled_lines(const std::string& text) {
    std::vector<std::string> lines;
    for (const std::string& line : split(text, '\n')) {
        if (!line.empty()) lines.push_back(line);
    }
    return lines;
}

void scan_source(const std::string& text) {
    casts_to_writable(text);
    inspect_kernel(text, "absent");
    const std::vector<Definition> definitions = outline(text);
    if (!definitions.empty()) inspect_kernel(text, std::string{definitions.back().name});
}

void find_footprints(const KernelProgram& program) {
    for (std::size_t launch = 0; launch < program.calls.size(); ++launch) {
        const std::vector<Footprint> footprints = footprints_of(program, launch);
        is_disjoint(program.calls[launch], footprints);
        for (const Footprint& footprint : footprints) footprint.use_by({0, 1}, BufferCopies::host);
    }
}

}  // namespace

void feed_quantities(const std::string& text) {
    allowing_refusal([&] { require(std::isfinite(evaluate(text, {{"n", 3}})), "a finite formula"); });
    for (int kind = 0; kind <= static_cast<int>(Dimension::heat_capacity_per_volume); ++kind) {
        const auto dimension = static_cast<Dimension>(kind);
        double value = 0;
        allowing_refusal([&] { value = parse_quantity(text, dimension); });
        require(std::isfinite(value), "a finite quantity");
        if (std::abs(value) > 1e100 || std::abs(value) < 1e-100) continue;
        require(std::abs(parse_quantity(format_quantity(value, dimension), dimension) / value - 1) < 1e-4,
                "it reads back");
    }
}

void feed_floorplan(const std::string& bytes, const fs::path& scratch) {
    write_files(bytes, scratch, {"flp", "ptrace", "config"});
    std::vector<std::string> warnings;
    allowing_refusal([&] { hotspot::read_config(scratch / "config", warnings); });
    allowing_refusal(
        [&] { hotspot::read_power_trace(scratch / "ptrace", hotspot::read_floorplan(scratch / "flp", warnings)); });
}

void feed_device_tree(const std::string& bytes, const fs::path& scratch) {
    write_files(bytes, scratch, {"board.dtb"});
    allowing_refusal([&] {
        write_files(yaml::emit(devicetree::import_platform(scratch / "board.dtb").platform), scratch, {"board.yaml"});
        const yaml::Node document = load_platform_document(scratch / "board.yaml");
        read_platform(yaml::Value{document});
    });
}

void feed_scenario(const std::string& bytes, const fs::path& scratch) {
    const std::vector<std::string> parts = parts_of(bytes, 4);
    write_files(parts[0] + '\f' + parts[3], scratch, {"scenario.yaml", "other.yaml"});
    allowing_refusal([&] {
        const Overrides overrides = parse_overrides(filled_lines(parts[1]));
        const yaml::Node document = load_scenario_document(scratch / "scenario.yaml", overrides);
        const SweepOptions options{filled_lines(parts[2])};
        if (options.vary.empty() && document.find("sweep") == nullptr) {
            read_scenario(yaml::Value{document});
            return;
        }
        const SweepPlan plan{document, overrides, options};
        plan.document(plan.design().levels(plan.design().size() - 1));
    });
}

void feed_network(const std::string& bytes, const fs::path& scratch) {
    const fs::path model = scratch / "network.onnx";
    write_files(bytes, scratch, {model.filename()});
    // The reader keeps a model whose size and time are unchanged, and inputs come faster than the clock ticks.
    static fs::file_time_type stamp = fs::last_write_time(model);
    fs::last_write_time(model, stamp += std::chrono::seconds{1});
    yaml::Node document = load_workload_document(model);
    if (bytes.find("batch") != std::string::npos) yaml::set_path(document, "sizes.batch", yaml::Node::scalar("2"));
    allowing_refusal([&] { read_workload(yaml::Value{document}); });
}

void feed_kernel(const std::string& bytes, const fs::path& scratch) {
    const std::vector<std::string> parts = parts_of(bytes, 4);
    write_files(parts[0] + '\f' + parts[2] + '\f' + parts[3], scratch, {"k.cl", "k.h", "k.yaml"});
    std::string macros;
    for (const OptionMacro& macro : macros_in(parts[1])) macros += macro.definition();
    scan_source(macros + parts[0]);
    const CompilationUnit unit{parts[0], parts[1], {{"k.h", parts[2]}}};
    allowing_refusal([&] { stand_alone({unit}); });
    allowing_refusal([&] { stand_alone({unit, unit}); });
    allowing_refusal([&] {
        yaml::Node document = load_workload_document(scratch / "k.yaml");
        if (!parts[1].empty()) document.put("options", yaml::Node::scalar(parts[1]));
        find_footprints(read_kernel_program(yaml::Value{document}));
    });
}

}  // namespace soctwin::test
