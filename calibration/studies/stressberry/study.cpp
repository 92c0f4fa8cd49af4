#include "calibration/studies/stressberry/study.hpp"

#include "calibration/studies/data_sets.hpp"
#include "calibration/studies/fitting/priors.hpp"
#include "calibration/studies/study_file.hpp"

namespace soctwin::stressberry {

std::filesystem::path Curve::path(const std::filesystem::path& data) const {
    return data / data_sets::stressberry / (name + ".dat");
}

Study load_study() {
    const StudyFile file{"stressberry", {"stress", "curves", "shipped_curve", "chain", "priors"}};
    Study study;
    const yaml::Fields stress = file.at("stress").fields({"start", "length"});
    study.stress_start = stress.required("start").quantity<Seconds>(yaml::positive);
    study.stress_length = stress.required("length").quantity<Seconds>(yaml::positive);

    std::vector<std::string> names;
    for (const yaml::Value& curve : file.at("curves").entries()) {
        const yaml::Fields fields = curve.fields({"throttles_from", "misses_limit"});
        study.curves.push_back({curve.key(), fields.required("throttles_from").quantity<Celsius>(yaml::positive),
                                fields.optional("misses_limit") && fields.required("misses_limit").boolean()});
        names.push_back(curve.key());
    }
    study.shipped_curve = study.curves[file.at("shipped_curve").one_of(names, "curve")];

    for (const yaml::Value& stage : file.at("chain").items()) {
        const yaml::Fields fields = stage.fields({"capacitance", "resistance"});
        study.chain.push_back({fields.required("capacitance").quantity<JoulesPerKelvin>(yaml::positive),
                               fields.required("resistance").quantity<KelvinPerWatt>(yaml::positive)});
    }

    const yaml::Fields priors =
        file.at("priors").fields({"log_factor", "room_c", "start_delay_s", "throttled_share_per_k"});
    study.log_factor = read_normal_prior(priors.required("log_factor"));
    study.room_c = read_normal_prior(priors.required("room_c"));
    study.start_delay_s = read_normal_prior(priors.required("start_delay_s"));
    study.throttled_share_per_k = read_normal_prior(priors.required("throttled_share_per_k"));
    return study;
}

}  // namespace soctwin::stressberry
