#include "platform-models/systemc/dram_bus.hpp"

namespace soctwin {

DramBus::DramBus(const sc_core::sc_module_name& name, DramModel model, const Clock& clock, std::size_t point)
    : sc_module{name}, clock_{clock}, model_{std::move(model)} {
    for (std::size_t master = 0; master < model_.masters(); ++master)
        sockets_.push_back(std::make_unique<Socket>(*this, master));
    model_.set_clock(clock_.points[point].frequency);
}

const BusTerms& DramBus::Socket::terms() {
    if (!terms_) terms_ = bus_.model_.terms_for(master_);
    return *terms_;
}

DramBus::Socket& DramBus::add_master(BusMaster master) {
    model_.add_master(master);
    return *sockets_.emplace_back(std::make_unique<Socket>(*this, sockets_.size()));
}

void DramBus::offer(std::size_t master, const BusLoad& load) {
    const bool leaves_others_alone = !model_.load(master).uses_the_bus() && !load.uses_the_bus();
    model_.set_load(master, load);
    Socket& asking = *sockets_[master];
    if (!leaves_others_alone) return share_out(&asking);
    asking.pace_ = load.cost != nullptr ? model_.alone(master) : Hertz{};
    asking.client->set_pace(asking.pace_);
}

void DramBus::clock_changed(ClockState state) {
    settle();
    model_.set_clock(clock_.points[state.point].frequency);
    share_out(nullptr);
}

void DramBus::settle() {
    if (now() == settled_until_) return;
    bytes_moved_ = bytes_moved();
    busy_ = busy();
    settled_until_ = now();
}

void DramBus::share_out(const Socket* asking) {
    settle();
    const Hertz* next = model_.share().data();
    for (const std::unique_ptr<Socket>& socket : sockets_) {
        const Hertz pace = *next++;
        socket->terms_.reset();
        if (pace != socket->pace_ || socket.get() == asking) socket->client->set_pace(socket->pace_ = pace);
    }
    power->set_traffic(model_.traffic());
}

}  // namespace soctwin
