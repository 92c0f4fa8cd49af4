#include "calibration/studies/refit/refit_shipped.hpp"

#include <map>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/odroid/fits.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "calibration/studies/powmon/counter_model.hpp"
#include "calibration/studies/refit/steps.hpp"
#include "calibration/studies/study_file.hpp"
#include "calibration/validate/baseline_file.hpp"
#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/scenario_document.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

void require_data(const std::filesystem::path& data) {
    std::vector<DataSet> sets;
    for (const char* name : {data_sets::xu3_rails, data_sets::xu4_throttling, data_sets::powmon, data_sets::parboil,
                             data_sets::web_browsing, data_sets::mali_sweep, data_sets::stressberry,
                             data_sets::orin_nano, data_sets::xavier, data_sets::xu4_fan, data_sets::rk3399_networks})
        sets.push_back(load_data_set(name));
    const std::string missing = missing_data(data, sets);
    if (!missing.empty()) throw InputError{Place{data.string()}, "the refit " + missing};
}

/// The text of every file that a refit may write.
std::map<std::filesystem::path, std::string> bundled_texts() {
    std::vector<std::filesystem::path> paths{bundle_root() / powmon::shipped_model_path, study_path("optic")};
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
        run_checks({optic::published_checks()}, Subject{}, {"published/single-device", "published/coexecution"},
                   [](const std::string&) {});
    const auto add_rmse = [&](const std::string& board, const std::string& data_set, const CompareOptions& options) {
        const yaml::Node twin = load_platform_document(board);
        std::vector<double> errors_k;
        for (const BoardLog& log : odroid::read_data_set(data, data_set))
            errors_k.push_back(compare(log.trace, log.name, twin, options).scores.mean_rmse().value());
        figures.emplace_back(Check{"the RMSE of " + board, "", Check::Unit::kelvin}).error = mean_size(errors_k);
    };
    add_rmse(boards::xu3, data_sets::xu3_rails, odroid::xu3_compare_options());
    add_rmse(boards::xu4, data_sets::xu4_throttling, odroid::xu4_compare_options());
    return figures;
}

void refuse_if_worse(const std::vector<Check>& before, const std::vector<Check>& after) {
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
    require_data(data);
    const std::map<std::filesystem::path, std::string> texts = bundled_texts();
    const std::vector<Check> before = fitted_figures(data);
    try {
        run_refit_steps(data, starting);
        refuse_if_worse(before, fitted_figures(data));
    } catch (const std::exception&) {
        // The steps depend on one another, so a partial refit is worse than none.
        for (const auto& [path, text] : texts) {
            if (read_text_file(path, yaml::largest_file_bytes) != text) write_file(path, text);
        }
        throw;
    }
}

}  // namespace soctwin
