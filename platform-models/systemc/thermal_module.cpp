#include "platform-models/systemc/thermal_module.hpp"

#include <fmt/core.h>

#include "common/text/quantity_text.hpp"

namespace soctwin {
namespace {

constexpr std::uint64_t most_leakage_steps_ahead = 1024;

}  // namespace

void ThermalModule::Input::set_draws(const std::vector<PowerDraw>& draws) {
    LeakyNetwork& network = module_.before_change();
    network.set_draws(first_, draws);
    if (module_.is_dozing_ && network.draws_more(first_, draws)) module_.stop_dozing();
}

Watts ThermalModule::Input::power() {
    const LeakyNetwork& network = module_.caught_up().network();
    Watts sum;
    for (std::size_t source = first_; source < end_; ++source) sum += network.power(source);
    return sum;
}

Joules ThermalModule::Input::energy() {
    SensedNetwork& sensed = module_.caught_up();
    Joules sum = power() * sensed.in_seconds(now().value() - sensed.time());
    for (std::size_t source = first_; source < end_; ++source) sum += sensed.network().energy(source);
    return sum;
}

ThermalModule::ThermalModule(const sc_core::sc_module_name& name, const Thermal& thermal, LeakyNetwork network)
    : sc_module{name},
      thermal_{thermal},
      sensed_{thermal, std::move(network), ticks_per_second},
      least_fan_level_{thermal.fan_level},
      leakage_step_{to_time(thermal.leakage_step).value()} {
    for (std::size_t index = 0; index < thermal.sensors.size(); ++index) sensors_.emplace_back(*this, index);
    SC_METHOD(wake);
    sensitive << alarm_;
}

HeatReceiver& ThermalModule::add_input(const std::vector<std::optional<NodeId>>& nodes, const PowerModel& model) {
    const std::size_t first = source_count_;
    for (const std::optional<NodeId> node : nodes) source_count_ = sensed_.network().add_source(node, model) + 1;
    return inputs_.emplace_back(*this, first, source_count_);
}

void ThermalModule::add_watcher(TickListener& watcher) {
    watchers_.push_back(&watcher);
    sensed_.poll_always();
}

void ThermalModule::request_cooling(const sc_core::sc_object& requester, std::size_t state) {
    fan_.set(requester, state);
    before_cooling_change().set_fan_level(cooling_state());
}

void ThermalModule::set_fan_level(std::size_t level) {
    if (level != std::exchange(least_fan_level_, level)) before_cooling_change().set_fan_level(cooling_state());
}

LeakyNetwork& ThermalModule::before_cooling_change() {
    LeakyNetwork& network = before_change();
    if (is_dozing_) stop_dozing();
    return network;
}

void ThermalModule::stop_dozing() {
    is_dozing_ = false;
    wake_at(sensed_.next_tick());
}

void ThermalModule::return_to_present() {
    const bool has_passed = *worked_to_ < now().value();
    if (std::exchange(is_ahead_, false) && !has_passed) sensed_.rewind();
    catch_up();
    if (has_passed) worked_to_.reset();
}

void ThermalModule::drop_work_ahead() {
    return_to_present();
    if (!worked_to_) return;
    worked_to_.reset();
    reach_ = 0;
    wake_at(sensed_.next_tick());
}

void ThermalModule::wake_at(Time time) {
    next_wake_ = time;
    alarm_.notify(sc_core::sc_time::from_value(time - now().value()));
}

void ThermalModule::take_tick() {
    const Time present = now().value();
    next_wake_.reset();
    if (worked_to_ != present || !is_ahead_) caught_up().run_to(present);
    worked_to_.reset();
    is_ahead_ = is_dozing_ = false;
    if (const std::optional<NodeId> node = sensed_.runaway_node()) {
        run->stop(Outcome::runaway,
                  fmt::format("thermal runaway: node '{}' passed {} at {:.3f} s", thermal_.network.nodes[*node].name,
                              to_text(thermal_.runaway), to_seconds(now()).value()));
    }
    tick_zones();
    for (TickListener* watcher : watchers_) watcher->tick();
}

void ThermalModule::tick_zones() {
    for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
        const std::vector<std::size_t>& sensors = thermal_.zones[zone].sensors;
        const auto was_polled = [&](std::size_t sensor) { return sensed_.was_polled(sensor, now().value()); };
        if (std::none_of(sensors.begin(), sensors.end(), was_polled)) continue;
        zones_[zone].rest = zones_[zone].governor->tick(sensed_.hottest(zone));
        sensed_.set_band(zone, zones_[zone].rest.band);
    }
}

void ThermalModule::wake() {
    run->count_event();
    tick();
    if (!watchers_.empty()) return wake_at(sensed_.next_tick());
    wake_at(may_doze_ && stays_cool() ? doze() : work_ahead());
}

bool ThermalModule::stays_cool() {
    const std::optional<Celsius> limit = sensed_.quiet_limit();
    if (!limit) return false;
    may_doze_ = sensed_.network().stays_under(*limit);
    return may_doze_;
}

ThermalModule::Time ThermalModule::rest_horizon(Time longest) const {
    Time horizon = now().value() + longest;
    for (const Zone& zone : zones_) horizon = std::min<Time>(horizon, zone.rest.until.value());
    return horizon;
}

/// Returns when to wake.
ThermalModule::Time ThermalModule::doze() {
    is_dozing_ = true;
    const Time horizon = rest_horizon(most_leakage_steps_ahead * leakage_step_);
    return sensed_.first_tick_from(std::max(horizon, sensed_.next_tick()));
}

/// Returns when to wake.
ThermalModule::Time ThermalModule::work_ahead() {
    reach_ = std::min(2 * reach_ + leakage_step_, most_leakage_steps_ahead * leakage_step_);
    const Time horizon = rest_horizon(std::min<Time>(reach_, sc_core::sc_time_to_pending_activity().value()));
    if (horizon <= sensed_.next_tick()) return sensed_.next_tick();
    sensed_.mark();
    const std::optional<Time> stop = sensed_.run_watched_to(horizon - 1);
    worked_to_ = stop ? *stop : sensed_.last_tick_before(horizon);
    is_ahead_ = true;
    return stop.value_or(sensed_.next_tick());
}

}  // namespace soctwin
