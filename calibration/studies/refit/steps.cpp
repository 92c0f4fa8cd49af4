#include "calibration/studies/refit/steps.hpp"

#include <fmt/core.h>

#include "calibration/fit/workload_runs.hpp"
#include "calibration/logs/checksum.hpp"
#include "calibration/logs/log.hpp"
#include "calibration/studies/boards.hpp"
#include "calibration/studies/clocks/jetson_fits.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/networks/fits.hpp"
#include "calibration/studies/odroid/fan_fit.hpp"
#include "calibration/studies/odroid/fits.hpp"
#include "calibration/studies/optic/board_fit.hpp"
#include "calibration/studies/powmon/counter_model.hpp"
#include "calibration/studies/refit/bundle_edits.hpp"
#include "calibration/studies/refit/stated_errors.hpp"
#include "calibration/studies/stressberry/heat_fit.hpp"
#include "calibration/studies/study_file.hpp"
#include "calibration/studies/ufpel/power_fit.hpp"
#include "calibration/studies/ufpel/timing_fit.hpp"
#include "common/files/output_file.hpp"
#include "common/scenario_document.hpp"

namespace soctwin {
namespace {

using yaml::Node;
using yaml::Origin;

void refit_raspberry_pi(const std::filesystem::path& data) {
    const stressberry::Study study = stressberry::load_study();
    const Channel readings = stressberry::read_curve(study.shipped_curve, data);
    const stressberry::HeatFit fit = stressberry::fit_heat(study, load_platform(boards::raspberry_pi),
                                                           study.shipped_curve, readings, readings.value.size());
    rewrite_platform(boards::raspberry_pi, fit.keys, data_sets::stressberry);
}

void refit_xu3(const std::filesystem::path& data) {
    Node xu3 = odroid::reset_to_priors(load_platform_document(boards::xu3), boards::xu3);
    const auto accept = [&](const FittedValues& values, const std::string& source) {
        write_fitted(values, source, xu3);
        rewrite_soc_and_board(boards::exynos, boards::xu3, values, source);
    };
    accept(odroid::fit_a15_power(xu3, data), "xu3-powmon and xu3-blanco-rails");
    accept(odroid::fit_a7_power(xu3, data), "xu3-sumner-web and xu3-blanco-rails");
    accept(odroid::fit_xu3_heat(xu3, data), "xu3-blanco-rails and xu3-parboil-gpu");
}

void refit_xu4(const std::filesystem::path& data) {
    const Node xu4 = odroid::reset_to_priors(load_platform_document(boards::xu4), boards::xu4);
    rewrite_soc_and_board(boards::xu4, boards::xu4,
                          odroid::fit_xu4(xu4, odroid::read_data_set(data, data_sets::xu4_throttling)).values,
                          data_sets::xu4_throttling);
}

/// Both boards are sold with one fan and heat sink.
void refit_fans(const std::filesystem::path& data) {
    const odroid::FanFit fan = odroid::fit_fan(load_platform(boards::xu4), odroid::read_idle_runs(data));
    for (const char* board : {boards::xu3, boards::xu4}) {
        const Thermal thermal = load_platform(board).thermal;
        for (const ThermalLink& link : thermal.network.links) {
            if (link.resistance.size() > 1)
                rewrite_platform(board, fan.levels(link.name, link.resistance.front(), thermal), data_sets::xu4_fan);
        }
    }
}

void refit_devices(const std::filesystem::path& data) {
    rewrite_platform(boards::exynos, ufpel::TimingFitter{load_platform(boards::xu3_fanless), data}.fit().keys,
                     std::string{data_sets::mali_sweep} + " and OPTiC's single-device times");
    const ufpel::Study study = ufpel::load_study();
    const Platform board = load_platform(boards::xu3_cooled);
    std::vector<ufpel::RunTwin> twins = ufpel::timed_twins(study, ufpel::read_metered_runs(study, data), board);
    rewrite_platform(boards::exynos, ufpel::fit_power(study, board, twins).keys, data_sets::mali_sweep);
    for (const auto& [name, program] : study.programs) {
        // At another size, other shares of the data stay in the cache.
        if (!program.is_metered || program.size != fmt::format("{}", load_workload("polybench/" + name).sizes.at("n")))
            continue;
        const std::string ratio = fmt::format("{:.3g}", ufpel::gpu_traffic_ratio(twins, name));
        rewrite_values(
            study_folder, "optic",
            {{"kernels." + name + ".gpu_traffic", Node::scalar(ratio, {Origin::fitted, "", data_sets::mali_sweep})}});
    }
}

void refit_jetsons(const std::filesystem::path& data) {
    rewrite_platform(boards::xavier,
                     clocks::fit_xavier_power(load_platform(boards::xavier), clocks::read_xavier(data)).keys,
                     data_sets::xavier);
    rewrite_platform(boards::orin_nano, clocks::OrinContention{load_platform(boards::orin_nano), data}.fit().keys,
                     data_sets::orin_nano);
}

void refit_fanless_board() {
    const optic::BoardFitter fitter{load_platform(boards::xu3_fanless), optic::load_study()};
    for (const FittedKey& key : fitter.fit().keys)
        rewrite_platform(starts_with(key.key, "devices.") ? boards::exynos : boards::xu3_fanless, {key},
                         "OPTiC's times");
}

void rewrite_workload(const std::string& name, const optic::KernelTwin& twin, const yaml::Provenance& provenance) {
    rewrite_values(workload_folder, "polybench/" + name,
                   {{"corrections.optic-2018.cpu", factors_node(twin.factors("big"), provenance, false)},
                    {"corrections.optic-2018.gpu", factors_node(twin.factors("gpu"), provenance, false)}});
}

void refit_workloads() {
    const Platform board = load_platform(boards::xu3_fanless);
    const optic::Study study = optic::load_study();
    for (const optic::Kernel& kernel : study.kernels) {
        optic::KernelTwin twin{kernel, board};
        twin.refit_on(board);
        const std::string rail = kernel.gpu_traffic != 1 ? " and the DRAM rail of xu3-polybench-opencl" : "";
        rewrite_workload(kernel.name, twin, {Origin::fitted, "", "OPTiC's single-device times" + rail});
        // OPTiC has no times for 3DCONV.
        if (kernel.name == "2dconv") rewrite_workload("3dconv", twin, {Origin::assumed, "", "as 2DCONV"});
    }
}

/// Lists in each platform the logs that it was fitted to, so that no suite counts them as checks.
void record_logs(const std::filesystem::path& data) {
    std::vector<LogRecord> records;
    const auto add_logs = [&](const DataSet& set) {
        for (const DataSet::File& file : set.files)
            records.push_back(record_of(file.path, open_log(data / set.name / file.path)));
    };
    // A table of runs has no samples to know it by, so its record is only its checksum.
    const auto add_tables = [&](const DataSet& set) {
        for (const DataSet::File& file : set.files)
            records.push_back({file.path, sha256_of_file(data / set.name / file.path)});
    };
    for (const char* name : {data_sets::xu3_rails, data_sets::parboil, data_sets::web_browsing})
        add_logs(load_data_set(name));
    for (const char* name : {data_sets::powmon, data_sets::mali_sweep}) add_tables(load_data_set(name));
    rewrite_fitted_logs(boards::exynos, records);
    // A board's list replaces that of its SoC, so it has to repeat the SoC's logs.
    add_logs(load_data_set(data_sets::xu4_throttling));
    rewrite_fitted_logs(boards::xu4, records);
    const std::filesystem::path curve = stressberry::load_study().shipped_curve.path(data);
    rewrite_fitted_logs(boards::raspberry_pi, {record_of(curve.string(), open_log(curve))});
}

}  // namespace

void run_refit_steps(const std::filesystem::path& data, const std::function<void(const std::string&)>& starting) {
    // Each step loads the files as the steps before it left them.
    starting("the A15 counter model");
    write_file(bundle_root() / powmon::shipped_model_path, powmon::refit_shipped_model(data));
    starting("the Raspberry Pi");
    refit_raspberry_pi(data);
    starting("the Jetsons");
    refit_jetsons(data);
    starting("the RK3399's layers");
    rewrite_platform(boards::rock_pi,
                     rk3399::fit_board(load_platform(boards::rock_pi), rk3399::read_networks(data)).keys,
                     data_sets::rk3399_networks);
    starting("the XU3's power and heat");
    refit_xu3(data);
    starting("the devices' timing, and the Mali's and the DRAM's power");
    refit_devices(data);
    starting("the XU4");
    refit_xu4(data);
    starting("the fans");
    refit_fans(data);
    starting("the fanless board");
    refit_fanless_board();
    starting("the Polybench corrections");
    refit_workloads();
    starting("the stated errors");
    rewrite_stated_errors(data);
    record_logs(data);
}

}  // namespace soctwin
