#pragma once

#include <deque>

#include "platform-models/systemc/cooling_requests.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "platform-models/thermal/sensed_network.hpp"

namespace soctwin {

/// The RC network with its fan, its sensors and the leakage of the cores that heat it.
///
/// Most ticks change nothing that another module could notice. So when it wakes, it works ahead through those that
/// come before the kernel's next event, and sleeps until the first that a zone needs. If it is read or changed in the
/// meantime, it goes back. Reading changes no result, and does not change when it wakes.
///
/// A board that cannot get hot enough for any zone dozes: it wakes for no tick, and catches up when it is read or
/// changed.
class ThermalModule final : public sc_core::sc_module, public CoolingDevice, public TickListener {
public:
    class Sensor final : public Thermometer {
    public:
        Sensor(ThermalModule& module, std::size_t index) : module_{module}, index_{index} {}

        Celsius reading() const override { return module_.caught_up().reading(index_); }
        Celsius peak() const { return module_.caught_up().peak(index_); }
        Celsius mean() const { return module_.caught_up().mean(index_, now().value()); }

    private:
        ThermalModule& module_;
        std::size_t index_;
    };

    Port<RunControl> run;

    SC_HAS_PROCESS(ThermalModule);
    /// `thermal` must outlive this.
    ThermalModule(const sc_core::sc_module_name& name, const Thermal& thermal, LeakyNetwork network);

    // These three are for before the simulation starts.

    /// For a device with a source at each of those nodes, whose leakage follows the model.
    HeatReceiver& add_input(const std::vector<std::optional<NodeId>>& nodes, const PowerModel& model);
    /// The governors of the zones, in the order of those.
    void add_zone(ZoneListener& governor) { zones_.push_back({&governor, {Band::none(), sc_core::SC_ZERO_TIME}}); }
    /// It is told of every tick, so the module then wakes for each and reads every sensor.
    void add_watcher(TickListener& watcher);

    Sensor& sensor(std::size_t index) { return sensors_[index]; }
    void request_cooling(const sc_core::sc_object& requester, std::size_t state) override;
    std::size_t cooling_state() const override { return std::max(least_fan_level_, fan_.highest()); }
    /// The level at which the fan runs unless a trip asks for more.
    void set_fan_level(std::size_t level);
    void set_ambient(Celsius ambient) { before_cooling_change().set_ambient(ambient); }
    /// Takes the tick that is due in this instant, if one is, so that the caller comes after it.
    void tick() override {
        if (next_wake_ == now().value()) return take_tick();
        if (is_dozing_) sensed_.run_to(now().value());
    }

private:
    using Time = SensedNetwork::Time;

    class Input final : public HeatReceiver {
    public:
        Input(ThermalModule& module, std::size_t first, std::size_t end) : module_{module}, first_{first}, end_{end} {}

        void set_draws(const std::vector<PowerDraw>& draws) override;
        Watts power() override;
        Joules energy() override;

    private:
        ThermalModule& module_;
        /// Its sources.
        std::size_t first_;
        std::size_t end_;
    };

    struct Zone {
        ZoneListener* governor;
        ZoneRest rest;
    };

    void wake();
    void take_tick();
    bool stays_cool();
    Time rest_horizon(Time longest) const;
    Time doze();
    Time work_ahead();
    void wake_at(Time time);
    void tick_zones();
    /// With every tick before the present taken, and none after it.
    SensedNetwork& caught_up() {
        if (worked_to_) return_to_present();
        if (is_dozing_) catch_up();
        return sensed_;
    }
    LeakyNetwork& before_change() {
        if (worked_to_) drop_work_ahead();
        if (is_dozing_) catch_up();
        sensed_.move_to(now().value());
        return sensed_.network();
    }
    LeakyNetwork& before_cooling_change();
    void catch_up() {
        if (now().value() > 0) sensed_.run_to(now().value() - 1);
    }
    void stop_dozing();
    void return_to_present();
    void drop_work_ahead();

    const Thermal& thermal_;
    SensedNetwork sensed_;
    std::deque<Sensor> sensors_;
    std::deque<Input> inputs_;
    std::size_t source_count_ = 0;
    std::vector<Zone> zones_;
    std::vector<TickListener*> watchers_;
    std::size_t least_fan_level_;
    CoolingRequests fan_;

    sc_core::sc_event alarm_{"alarm"};
    /// Absent once that tick has been taken.
    std::optional<Time> next_wake_{0};
    /// The tick to which it has worked ahead, until that has passed. It may have gone back since.
    std::optional<Time> worked_to_;
    bool is_ahead_ = false;
    /// How far it may work ahead. Work that a change undoes is wasted, so each such change starts this anew.
    Time reach_ = 0;
    Time leakage_step_;
    bool is_dozing_ = false;
    /// A board that could once get too hot is not asked again.
    bool may_doze_ = true;
};

}  // namespace soctwin
