#include <map>

#include "calibration/compare/compare.hpp"
#include "calibration/compare/fit_record.hpp"
#include "calibration/fit/counter_fit.hpp"
#include "calibration/fit/workload_runs.hpp"
#include "calibration/logs/checksum.hpp"
#include "calibration/logs/log.hpp"
#include "calibration/published/data_sources.hpp"
#include "calibration/validate/mali_sweep.hpp"
#include "calibration/validate/odroid_fits.hpp"
#include "calibration/validate/pi_heat.hpp"
#include "calibration/validate/shipped.hpp"
#include "calibration/validate/source_alone.hpp"
#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

using yaml::Node;
using yaml::Origin;

void rewrite(const BundleFolder& bundle, const std::string& name,
             const std::vector<std::pair<std::string, Node>>& values) {
    const std::filesystem::path path = bundle_root() / bundle.folder / (name + ".yaml");
    std::string text = read_text_file(path, yaml::largest_file_bytes);
    for (const auto& [key, value] : values) text = yaml::rewrite_value(text, path.string(), key, value);
    write_file(path, text);
}

void rewrite_platform(const std::string& name, const std::vector<optic::FittedKey>& keys, const std::string& source) {
    std::vector<std::pair<std::string, Node>> values;
    values.reserve(keys.size());
    for (const optic::FittedKey& key : keys) {
        values.emplace_back(key.key, Node::scalar(key.value, {Origin::fitted, key.error, source}));
    }
    rewrite(platform_folder, name, values);
}

/// What the logs leave open is written as assumed, at its prior. Keys outside `devices` and `thermal` are the board's.
void rewrite_platform(const std::string& soc, const std::string& board, const FittedValues& values,
                      const std::string& source) {
    for (const FittedValue& value : values) {
        const bool is_of_soc = starts_with(value.key, "devices.") || starts_with(value.key, "thermal.");
        const Node node = value.is_determined
                              ? value.as_fitted(source)
                              : Node::scalar(value.value_text(), {Origin::assumed, "", "the logs do not determine it"});
        rewrite(platform_folder, is_of_soc ? soc : board, {{value.key, node}});
    }
}

/// The list is the last thing in the file, since it is too long for the one line that a value is rewritten on.
void rewrite_records(const std::string& name, const std::vector<LogRecord>& records) {
    const std::filesystem::path path = bundle_root() / platform_folder.folder / (name + ".yaml");
    std::string text = read_text_file(path, yaml::largest_file_bytes);
    const Node tree = yaml::parse(text, path.string());
    const Node& last = tree.children.back();
    if (last.key != "calibration" || last.children.empty() || last.children.back().key != "data")
        throw InputError{last.place, "the file must end with calibration.data; move that key to its end"};
    Node listed = Node::map();
    record_fitted_logs(records, listed);
    const std::string section = yaml::emit(listed);
    constexpr std::string_view key_line = "\n  data:";
    write_file(path, text.substr(0, text.rfind(key_line)) + section.substr(section.find(key_line)));
}

void record_logs(const std::filesystem::path& data) {
    std::vector<LogRecord> records;
    const auto add_logs = [&](const std::string& set) {
        for (const DataSet::File& file : data_set_named(set).files)
            records.push_back(record_of(file.path, open_log(data / set / file.path)));
    };
    for (const char* set : {odroid::xu3_data_set, "xu3-parboil-gpu", "xu3-sumner-web"}) add_logs(set);
    // These are tables of runs, which have no samples to know them by.
    for (const char* set : {"xu3-powmon", mali::data_set}) {
        for (const DataSet::File& file : data_set_named(set).files)
            records.push_back({file.path, sha256_of_file(data / set / file.path)});
    }
    rewrite_records("exynos5422", records);
    // A board's list replaces that of its SoC, so it repeats it.
    add_logs(odroid::xu4_data_set);
    rewrite_records("odroid-xu4", records);
    const std::filesystem::path curve = pi::shipped_curve(data);
    rewrite_records(pi::board_name, {record_of(curve.string(), open_log(curve))});
}

void refit_xu3(const std::filesystem::path& data) {
    Node xu3 = odroid::unfitted(load_platform_document("odroid-xu3"), "odroid-xu3");
    const auto accept = [&](const FittedValues& values, const std::string& source) {
        write_fitted(values, source, xu3);
        rewrite_platform("exynos5422", "odroid-xu3", values, source);
    };
    accept(odroid::fit_a15_power(xu3, data), "xu3-powmon and xu3-blanco-rails");
    accept(odroid::fit_a7_power(xu3, data), "xu3-sumner-web and xu3-blanco-rails");
    accept(odroid::fit_xu3_heat(xu3, data), "xu3-blanco-rails and xu3-parboil-gpu");
}

void refit_xu4(const std::filesystem::path& data) {
    const Node xu4 = odroid::unfitted(load_platform_document("odroid-xu4"), "odroid-xu4");
    rewrite_platform("odroid-xu4", "odroid-xu4",
                     odroid::fit_xu4(xu4, odroid::read_data_set(data, odroid::xu4_data_set)).values,
                     odroid::xu4_data_set);
}

void rewrite_workload(const std::string& name, const optic::KernelTwin& twin, const yaml::Provenance& provenance) {
    rewrite(workload_folder, "polybench/" + name,
            {{"corrections.optic-2018.cpu", factors_node(twin.factors("big"), provenance, false)},
             {"corrections.optic-2018.gpu", factors_node(twin.factors("gpu"), provenance, false)}});
}

void refit_workloads() {
    const Platform board = load_platform(optic::board_name);
    for (const optic::Kernel& kernel : optic::kernels()) {
        optic::KernelTwin twin{kernel, board};
        twin.refit_on(board);
        rewrite_workload(kernel.name, twin, {Origin::fitted, "", "OPTiC Table IV"});
        if (kernel.name == "2dconv") rewrite_workload("3dconv", twin, {Origin::assumed, "", "those of 2DCONV"});
    }
}

void refit_in_place(const std::filesystem::path& data, const std::function<void(const std::string&)>& starting) {
    // Each step loads the files as the steps before it left them.
    starting("the A15 counter model");
    write_file(bundle_root() / shipped_counter_model_path, refit_shipped_counter_model(data / powmon_table_path));
    starting("the Raspberry Pi");
    rewrite(platform_folder, pi::board_name, pi::fit_shipped_heat(load_platform(pi::board_name), data));
    starting("the XU3's power and heat");
    refit_xu3(data);
    starting("the Mali");
    rewrite_platform("exynos5422", optic::fit_page_walk(load_platform(optic::board_name)).keys,
                     "OPTiC's GPU-alone times");
    rewrite_platform("exynos5422", optic::fit_uncorrected(load_platform(optic::board_name), optic::kernels()).keys,
                     "OPTiC's single-device times");
    rewrite_platform("exynos5422", mali::fit_power(load_platform(mali::board_name), data), mali::data_set);
    starting("the XU4");
    refit_xu4(data);
    starting("the fanless board");
    rewrite_platform(optic::board_name, optic::BoardEvidence{load_platform(optic::board_name)}.fit().keys,
                     "OPTiC's times");
    starting("the Polybench corrections");
    refit_workloads();
    record_logs(data);
}

/// The text of every file that a refit may write.
std::map<std::filesystem::path, std::string> bundled_texts() {
    std::vector<std::filesystem::path> paths{bundle_root() / shipped_counter_model_path};
    for (const BundleFolder* bundle : {&platform_folder, &workload_folder}) {
        for (const std::string& name : bundled_names(*bundle))
            paths.push_back(bundle_root() / bundle->folder / (name + ".yaml"));
    }
    std::map<std::filesystem::path, std::string> texts;
    for (const std::filesystem::path& path : paths) texts[path] = read_text_file(path, yaml::largest_file_bytes);
    return texts;
}

/// How far the bundled files are from the measurements that they are fitted to.
std::vector<Check> fitted_figures(const std::filesystem::path& data) {
    std::vector<Check> figures =
        run_checks(shipped_suite().groups, {data, {}}, {"published/single-device", "published/coexecution"},
                   [](const std::string&) {});
    const auto add_rmse = [&](const std::string& board, const std::string& data_set, const CompareOptions& options) {
        const Node twin = load_platform_document(board);
        std::vector<double> errors_k;
        for (const BoardLog& log : odroid::read_data_set(data, data_set))
            errors_k.push_back(compare(log.trace, log.name, twin, options).scores.mean_rmse().value());
        figures.emplace_back(Check{"the RMSE of " + board, "", Check::Unit::kelvin}).error = mean_size(errors_k);
    };
    add_rmse("odroid-xu3", odroid::xu3_data_set, {Drive::power, {}, {}, {}});
    add_rmse("odroid-xu4", odroid::xu4_data_set, {Drive::load, {}, {{"big", megahertz(2000)}}, {}});
    return figures;
}

void refuse_if_further(const std::vector<Check>& before, const std::vector<Check>& after) {
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Check& now = after.at(i);
        if (!before[i].error ||
            (now.error && *now.error <= *before[i].error + tolerance_of(*before[i].error, now.unit, default_margin)))
            continue;
        throw RunError{
            "the refit is further from the data than the bundled files, which stay as they were: " + now.name +
            " would go from " + figure_text(before[i].error, now.unit) + " to " + figure_text(now.error, now.unit)};
    }
}

}  // namespace

void refit_shipped(const std::filesystem::path& data, const std::function<void(const std::string&)>& starting) {
    const std::string missing = missing_data(data, {"xu3-blanco-rails", "xu4-blanco-throttle", "xu3-powmon",
                                                    "xu3-parboil-gpu", "xu3-sumner-web", mali::data_set, pi::data_set});
    if (!missing.empty()) throw InputError{Place{data.string()}, "the refit " + missing};
    const std::map<std::filesystem::path, std::string> texts = bundled_texts();
    const std::vector<Check> before = fitted_figures(data);
    try {
        refit_in_place(data, starting);
        refuse_if_further(before, fitted_figures(data));
    } catch (const std::exception&) {
        // The steps lean on one another, so some of them are worse than none.
        for (const auto& [path, text] : texts) {
            if (read_text_file(path, yaml::largest_file_bytes) != text) write_file(path, text);
        }
        throw;
    }
}

}  // namespace soctwin
