// Runs SYRK at 2 GHz as the board would, and again under a governor that stays clear of the trip.

#include <cstdio>
#include <soctwin/soctwin.hpp>

class HoldCool final : public soctwin::plugin::Governor {
public:
    double period_s() const override { return 0.02; }

    std::size_t choose(const soctwin::plugin::ClockSample& sample) override {
        if (sample.hottest_c < 72) return sample.point + 1;
        return sample.point > 0 ? sample.point - 1 : 0;
    }
};

void show(const char* name, const soctwin::api::Result& result) {
    std::printf("%s: %.3f s, %.1f J, throttled for %.1f s\n", name, result.time_s, result.energy_j,
                result.devices.at("big").throttled_s);
}

int main(int argc, char** argv) {
    try {
        soctwin::api::Scenario scenario{argc > 1 ? argv[1] : "exynos5422", {"frequency.big=2GHz"}};
        show("as it is", scenario.simulate());
        scenario.set_governor(
            "big", [](const std::vector<double>& /*frequencies_mhz*/) { return std::make_unique<HoldCool>(); });
        show("held cool", scenario.simulate());
    } catch (const soctwin::api::Error& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
}
