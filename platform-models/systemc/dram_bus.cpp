#include "platform-models/systemc/dram_bus.hpp"

namespace soctwin {

DramBus::DramBus(const sc_core::sc_module_name& name, DramModel model, const Clock& clock, std::size_t point)
    : sc_module{name}, clock_{clock}, model_{std::move(model)}, loads_(model_.masters()), paces_(model_.masters()) {
    for (std::size_t master = 0; master < loads_.size(); ++master) sockets_.emplace_back(*this, master);
    model_.set_clock(clock_.points[point].frequency);
    traffic_.set(model_.steady_traffic());
    utilization_.set(model_.utilization());
}

const BusTerms& DramBus::Socket::terms() {
    if (!terms_) terms_ = bus_.model_.terms_for(master_);
    return *terms_;
}

DramBus::Socket& DramBus::add_master(BusMaster master) {
    model_.add_master(master);
    loads_.emplace_back();
    paces_.emplace_back();
    return sockets_.emplace_back(*this, sockets_.size());
}

void DramBus::offer(std::size_t master, const BusLoad& load) {
    const bool leaves_others_alone = !loads_[master].uses_the_bus() && !load.uses_the_bus();
    loads_[master] = load;
    if (!leaves_others_alone) return share_out(master);
    paces_[master] = load.cost != nullptr ? model_.recalled_alone(load) : Hertz{};
    sockets_[master].client->set_pace(paces_[master]);
}

void DramBus::clock_changed(ClockState state) {
    model_.set_clock(clock_.points[state.point].frequency);
    share_out(std::nullopt);
}

void DramBus::share_out(std::optional<std::size_t> asking) {
    const std::vector<Hertz>& paces = model_.share(loads_);
    for (std::size_t master = 0; master < paces.size(); ++master) {
        sockets_[master].terms_.reset();
        if (paces[master] == paces_[master] && master != asking) continue;
        paces_[master] = paces[master];
        sockets_[master].client->set_pace(paces[master]);
    }
    traffic_.set(model_.traffic() + model_.steady_traffic());
    utilization_.set(model_.utilization());
    power->set_traffic(model_.traffic());
}

}  // namespace soctwin
