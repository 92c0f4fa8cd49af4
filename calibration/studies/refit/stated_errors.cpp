#include "calibration/studies/refit/stated_errors.hpp"

#include <fmt/core.h>

#include <cmath>

#include "calibration/studies/boards.hpp"
#include "calibration/studies/clocks/checks.hpp"
#include "calibration/studies/fitting/half_width.hpp"
#include "calibration/studies/networks/checks.hpp"
#include "calibration/studies/optic/checks.hpp"
#include "calibration/studies/refit/bundle_edits.hpp"
#include "calibration/studies/ufpel/checks.hpp"

namespace soctwin {

void rewrite_stated_errors(const std::filesystem::path& data) {
    const std::vector<CheckGroup> groups{optic::coexecution_checks(std::make_shared<optic::HeldOutTwins>()),
                                         ufpel::source_alone_checks(),
                                         ufpel::rail_checks(),
                                         clocks::xavier_checks(),
                                         clocks::orin_checks(),
                                         rk3399::network_checks()};
    std::map<std::string, Check> checks;
    for (const Check& check : run_checks(groups, Subject{data, {}}, {}, [](const std::string&) {})) {
        if (!check.error) throw RunError{check.name + ": " + check.note};
        checks.emplace(check.name, check);
    }
    const auto half_width_of = [&](const std::string& name) {
        std::vector<double> ratios;
        for (const Prediction& point : checks.at(name).predictions.points)
            ratios.push_back(point.predicted / point.measured);
        return half_width(ratios);
    };
    const auto write = [](const char* board, const std::string& key, double error, const std::string& source) {
        rewrite_platform(board, {{"calibration." + key, fmt::format("{:.1f} %", 100 * error), ""}}, source);
    };
    write(boards::xu3_fanless, "time_error.measured", checks.at("coexecution/time").error.value(), "coexecution/time");
    write(boards::exynos, "time_error.source", checks.at("source/time").error.value(), "source/time");
    write(boards::xavier, "intervals.alone.time", half_width_of("clocks/xavier-time"), "clocks/xavier-time");
    write(boards::xavier, "intervals.alone.energy", half_width_of("clocks/xavier-energy"), "clocks/xavier-energy");
    write(boards::orin_nano, "intervals.alone.time", half_width_of("clocks/orin-time"), "clocks/orin-time");
    write(boards::rock_pi, "time_error.network", checks.at("networks/time").error.value(), "networks/time");
    write(boards::rock_pi, "intervals.network.time", half_width_of("networks/time"), "networks/time");
    write(boards::rock_pi, "intervals.network.energy", half_width_of("networks/energy"), "networks/energy");
    const double power = std::log1p(half_width_of("rails/sum"));
    for (const auto& [kind, check] :
         {std::pair{"alone", "clocks/from-one-run"}, {"split", "coexecution/time"}, {"source", "source/time"}}) {
        const double time = half_width_of(check);
        write(boards::exynos, fmt::format("intervals.{}.time", kind), time, check);
        // No energy of a whole run has been measured, so the errors in time and in power are taken to be independent.
        write(boards::exynos, fmt::format("intervals.{}.energy", kind), std::expm1(std::hypot(std::log1p(time), power)),
              fmt::format("{} and rails/sum", check));
    }
}

}  // namespace soctwin
