#include "calibration/studies/ufpel/study.hpp"

#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/data_table.hpp"
#include "calibration/studies/fitting/device_constants.hpp"
#include "calibration/studies/study_file.hpp"
#include "common/quantile.hpp"
#include "common/scenario_document.hpp"

namespace soctwin::ufpel {
namespace {

/// A time is that of the whole process, which needs about half a second to start.
constexpr Seconds shortest_run{4};
/// At this clock the A15 probably throttled.
constexpr Hertz throttled_clock = megahertz(2000);

std::string device_of(std::string_view label) { return label == "A15" ? "big" : label == "A7" ? "little" : "gpu"; }

struct Repeats {
    std::vector<double> time_s;
    std::vector<double> power_w;
    std::vector<double> dram_w;
};

}  // namespace

bool Study::is_left_out(const std::string& program, const std::string& held_out) const {
    const auto found = programs.find(program);
    return program == held_out || (!held_out.empty() && found != programs.end() && found->second.kin == held_out);
}

Study load_study() {
    const StudyFile file{"ufpel", {"programs", "work_group", "gpu_voltage", "timing_priors", "power_priors"}};
    Study study;
    for (const yaml::Value& entry : file.at("programs").entries()) {
        const yaml::Fields fields = entry.fields({"size", "table", "metered", "kin"});
        Study::Program& program = study.programs[entry.key()];
        program.size = fields.required("size").text();
        program.table = fields.required("table").text();
        program.is_metered = fields.optional("metered") && fields.required("metered").boolean();
        fields.read("kin", program.kin);
    }
    study.work_group = file.at("work_group").whole(1, 1024);
    study.gpu_voltage = file.at("gpu_voltage").quantity<Volts>(yaml::positive);
    for (const yaml::Value& device : file.at("timing_priors").entries())
        study.timing_constants[device.key()] = read_device_constants(device);
    study.power_constants = read_platform_constants(file.at("power_priors"));
    return study;
}

std::vector<Run> read_metered_runs(const Study& study, const std::filesystem::path& data) {
    DataTable rows{
        data / data_sets::mali_sweep / "derived_energy_runs.csv",
        {"app", "sweep", "device", "host", "host_mhz", "gpu_mhz", "real_s", "a15_acc", "a7_acc", "gpu_acc", "mem_acc"}};
    std::map<std::tuple<std::string, std::string, Hertz>, Repeats> found;
    while (rows.next()) {
        const auto program = study.programs.find(lower_case(rows.text("app")));
        const bool is_on_gpu = rows.text("sweep") == "gpu";
        if (program == study.programs.end() || !program->second.is_metered ||
            (!is_on_gpu && rows.text("device") != "CPU"))
            continue;
        const Hertz clock = megahertz(rows.number(is_on_gpu ? "gpu_mhz" : "host_mhz"));
        if (clock == throttled_clock) continue;
        const char* energy_column = is_on_gpu ? "gpu_acc" : rows.text("host") == "A15" ? "a15_acc" : "a7_acc";
        const double time_s = rows.number("real_s");
        Repeats& repeats = found[{program->first, device_of(rows.text("host")), clock}];
        repeats.time_s.push_back(time_s);
        repeats.power_w.push_back(rows.number(energy_column) / time_s);
        repeats.dram_w.push_back(rows.number("mem_acc") / time_s);
    }
    std::vector<Run> runs;
    for (const auto& [key, repeats] : found) {
        const auto& [program, device_name, clock] = key;
        runs.push_back({program, device_name, clock, Seconds{median(repeats.time_s)}, Watts{median(repeats.power_w)},
                        Watts{median(repeats.dram_w)}});
    }
    return runs;
}

std::vector<Run> read_timed_runs(const Study& study, const std::filesystem::path& data) {
    std::vector<Run> runs;
    for (const auto& [name, program] : study.programs) {
        const std::filesystem::path path = data / data_sets::mali_sweep / "sim2019_tables" / (program.table + ".csv");
        DataTable rows{path, {"device", "frequency", "time"}};
        while (rows.next()) {
            if (rows.text("device").empty()) continue;
            const Run run{name,
                          device_of(rows.text("device")),
                          megahertz(std::round(1000 * rows.number("frequency"))),
                          Seconds{rows.number("time")},
                          {},
                          {}};
            if (run.time >= shortest_run && run.clock != throttled_clock) runs.push_back(run);
        }
    }
    return runs;
}

void set_up_as_in_lab(const Study& study, Platform& board) {
    for (const DeviceId id : board.processors) {
        Device& device = board.devices[id];
        // Its CPUs ran PoCL, which compiles a work-group into one loop.
        device.processor().call_cycles = 0;
        if (device.kind() == DeviceKind::gpu) device.power.fixed_voltage = study.gpu_voltage;
    }
}

Scenario scenario_of(const Study& study, const Run& run, Platform board) {
    set_up_as_in_lab(study, board);
    // Nothing here throttles and the runs are long, so the simulation can do without sensors and take long steps.
    board.thermal.sensors.clear();
    board.thermal.zones.clear();
    board.thermal.leakage_step = Seconds{5};
    yaml::Node document = load_workload_document("polybench/" + run.program);
    yaml::set_path(document, "sizes.n", yaml::Node::scalar(study.programs.at(run.program).size));
    Workload workload = read_workload(yaml::Value{document});
    workload.iterations = 1;
    workload.corrections.clear();
    for (Launch& launch : workload.launches) {
        if (launch.range.dimensions == 1) launch.range.local[0] = study.work_group;
    }
    Scenario scenario = default_scenario(board, std::move(workload));
    const DeviceId device = device_named(board, run.device);
    scenario.split = {SplitMethod::shares, all_on(device, board)};
    request_frequency(scenario, device, run.clock);
    return scenario;
}

}  // namespace soctwin::ufpel
